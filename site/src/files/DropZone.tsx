import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui";
import "./files.css";
import { droppedFiles } from "./picking";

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
