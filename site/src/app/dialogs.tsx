import type { ScriptStore } from "../store";
import { lazy } from "../ui";

const AddFilesDialog = lazy(async () => (await import("../files/AddFilesDialog")).AddFilesDialog);
const AdvisorDialog = lazy(async () => (await import("../advisor/AdvisorDialog")).AdvisorDialog);
const CompareDialog = lazy(async () => (await import("../compare/CompareDialog")).CompareDialog);
const ExportDialog = lazy(async () => (await import("../export/ExportDialog")).ExportDialog);
const FileEditor = lazy(async () => (await import("../files/FileEditor")).FileEditor);
const GenerateDialog = lazy(async () => (await import("../import/GenerateDialog")).GenerateDialog);
const ImportDialog = lazy(async () => (await import("../import/ImportDialog")).ImportDialog);
const KeysDialog = lazy(async () => (await import("./KeysDialog")).KeysDialog);
const SamplesDialog = lazy(async () => (await import("../files/SamplesDialog")).SamplesDialog);

export type OpenDialog =
  | { name: "advisor" | "compare" | "export" | "generate" | "keys" | "samples" }
  | { name: "add"; files: File[] }
  | { name: "import"; files?: File[] };

interface DialogsProps {
  script: ScriptStore;
  open?: OpenDialog;
  onOpen: (dialog?: OpenDialog) => void;
}

/** Each dialog's code is downloaded when it is first opened. */
export function Dialogs({ script, open, onOpen }: DialogsProps) {
  const { lab } = script;
  const onClose = () => onOpen(undefined);
  return (
    <>
      {lab.editing.value && <FileEditor lab={lab} />}
      {open?.name === "add" && (
        <AddFilesDialog
          lab={lab}
          files={open.files}
          onImport={() => onOpen({ ...open, name: "import" })}
          onClose={onClose}
        />
      )}
      {open?.name === "import" && <ImportDialog script={script} files={open.files} onClose={onClose} />}
      {open?.name === "advisor" && <AdvisorDialog script={script} onClose={onClose} />}
      {open?.name === "compare" && <CompareDialog script={script} onClose={onClose} />}
      {open?.name === "export" && <ExportDialog lab={lab} onClose={onClose} />}
      {open?.name === "generate" && <GenerateDialog script={script} onClose={onClose} />}
      {open?.name === "keys" && <KeysDialog onClose={onClose} />}
      {open?.name === "samples" && <SamplesDialog script={script} onClose={onClose} />}
    </>
  );
}
