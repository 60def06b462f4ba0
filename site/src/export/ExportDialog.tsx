import type { LabStore } from "../store";

export function ExportDialog(_: { lab: LabStore; onClose: () => void }) {
  return null;
}
