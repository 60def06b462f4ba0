import { useLayoutEffect, useRef } from "preact/hooks";
import type { ScriptStore } from "../store";
import "../ui";
import "./editor.css";
import { mountEditor } from "./view";

export function Editor({ script, readOnly = false }: { script: ScriptStore; readOnly?: boolean }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current, script, readOnly) : undefined), [script, readOnly]);
  return <div class="editor" ref={host} />;
}
