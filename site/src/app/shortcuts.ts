import { useEffect } from "preact/hooks";
import type { ScriptStore } from "../store";
import { travel } from "../timeline/Timeline";

/** The keys that work outside the editor, which has its own. */
export function useShortcuts(script: ScriptStore): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
      const modified = event.ctrlKey || event.metaKey;
      const typing = (event.target as Element).closest("input, textarea, [contenteditable]");
      if (event.key === "Escape") return script.running.peek()?.cancel();
      if (event.key === "Enter" && modified) void (event.shiftKey ? script.runAtCursor() : script.run());
      else if (event.key === "Enter" && event.altKey) void script.step();
      else if (event.key.toLowerCase() === "z" && modified && !typing) travel(script, event.shiftKey ? 1 : -1);
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [script]);
}
