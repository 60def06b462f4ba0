import type { ScriptStore } from "../store";

export function GenerateDialog(_: { script: ScriptStore; files?: File[]; onClose: () => void }) {
  return null;
}
