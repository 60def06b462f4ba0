import type { ScriptStore } from "../store";

export function ImportDialog(_: { script: ScriptStore; files?: File[]; onClose: () => void }) {
  return null;
}
