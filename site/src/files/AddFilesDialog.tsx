import { useState } from "preact/hooks";
import { messageOf } from "../engine/errors";
import type { Disk } from "../protocol";
import type { LabStore } from "../store";
import { Button, Callout, Dialog, FailureAlert, formatBytes, formatCount, Icon, Path } from "../ui";
import { useExisting } from "./existing";
import "./files.css";
import { diskNames, PlaceFields } from "./PlaceFields";
import { pathOf } from "./picking";

const mostListed = 8;

interface AddFilesProps {
  lab: LabStore;
  files: File[];
  onImport: () => void;
  onClose: () => void;
}

/** Asks where dropped or picked files go: onto a disk as they are, or into a new table. */
export function AddFilesDialog({ lab, files, onImport, onClose }: AddFilesProps) {
  const [place, setPlace] = useState<{ disk: Disk; path: string }>({ disk: "local", path: "/data" });
  const [added, setAdded] = useState<number>();
  const [error, setError] = useState<string>();
  const [controller] = useState(() => new AbortController());
  const { disk } = place;
  const placed = (file: File) => `/${place.path}/${pathOf(file)}`.replace(/\/+/g, "/");
  const paths = files.map(placed);
  const existing = useExisting(lab, disk, paths);

  function cancel() {
    controller.abort();
    onClose();
  }

  async function add() {
    try {
      for (const [index, file] of files.entries()) {
        setAdded(index);
        await (await lab.lab).put(placed(file), file, { disk, signal: controller.signal });
      }
    } catch (fault) {
      setAdded(undefined);
      return setError(messageOf(fault));
    }
    onClose();
    const what = files.length === 1 ? paths[0] : formatCount(files.length, "file");
    lab.notices.toast(`Added ${what} to ${diskNames[disk]}.`, { tone: "good" });
    if (paths[0]) lab.reveal(paths[0], disk);
  }

  return (
    <Dialog
      title={`Add ${formatCount(files.length, "file")}`}
      onClose={cancel}
      footer={
        <>
          <Button icon="table" disabled={added !== undefined} onClick={onImport}>
            Import as a table…
          </Button>
          <Button kind="primary" disabled={added !== undefined} onClick={add}>
            Add to {diskNames[disk]}
          </Button>
        </>
      }
    >
      <p class="muted">
        Files are added byte for byte, ready for <code>LOAD DATA{disk === "local" && " LOCAL"}</code>. They stay in this
        browser.
      </p>
      <PlaceFields label="Folder" {...place} onChange={setPlace} />
      <ul class="file-list">
        {files.slice(0, mostListed).map((file) => (
          <li key={placed(file)}>
            <Icon name="file" />
            <span class="mono">
              <Path path={placed(file)} />
            </span>
            <span class="caption">{formatBytes(file.size)}</span>
          </li>
        ))}
        {files.length > mostListed && <li class="caption">and {files.length - mostListed} more</li>}
      </ul>
      {existing[0] && (
        <Callout tone="warning">
          <p>
            This replaces <code>{existing[0]}</code>
            {existing.length > 1 && " and others"}. Undo brings back what was there.
          </p>
        </Callout>
      )}
      {added !== undefined && (
        <progress
          class="file-progress"
          aria-label="Adding"
          {...(files.length > 1 && { value: added, max: files.length })}
        />
      )}
      <FailureAlert message={error} />
    </Dialog>
  );
}
