import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui";
import "./files.css";

/** Takes files and folders that are dropped anywhere on the page, except on an open dialog, which has its own use for them. */
export function DropZone({ onFiles }: { onFiles: (files: Promise<File[]>) => void }) {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", listener: (event: DragEvent, ours: boolean) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          listener(event, !document.querySelector("dialog[open]"));
        },
        { signal: controller.signal },
      );
    listen("dragover", (_, ours) => setHovering(ours));
    listen("dragleave", (event) => event.relatedTarget || setHovering(false));
    listen("drop", ({ dataTransfer }, ours) => {
      setHovering(false);
      if (ours && dataTransfer) onFiles(droppedFiles(dataTransfer));
    });
    return () => controller.abort();
  }, [onFiles]);
  if (!hovering) return null;
  return (
    <div class="drop-zone">
      <p>
        <Icon name="upload" /> Drop to add files or import a table
      </p>
    </div>
  );
}

export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    // As the folder picker would have named it.
    return [Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

export function pickFiles(onPicked: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => input.files?.length && onPicked([...input.files]);
  input.click();
}
