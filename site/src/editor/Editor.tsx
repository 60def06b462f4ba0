import { useLayoutEffect, useRef } from "preact/hooks";
import type { ScriptStore } from "../store";
import "../ui";
import "./editor.css";
import { mountEditor } from "./view";

export function Editor({ script, readOnly = false }: { script: ScriptStore; readOnly?: boolean }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    // In a shadow root CodeMirror adopts its styles; elsewhere it writes a <style>, which a strict policy forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    return mountEditor(root, script, readOnly);
  }, [script, readOnly]);
  return <div class="editor" ref={host} />;
}
