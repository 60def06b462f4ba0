import { Code } from "../editor/Code";

/** Colouring more would hold up the page. */
const longestShown = 20_000;

export function ScriptPreview({ title, text, open }: { title: string; text: string; open?: boolean }) {
  return (
    <details class="script-preview" open={open}>
      <summary>{title}</summary>
      <pre class="code-block">
        <Code text={text.length > longestShown ? `${text.slice(0, longestShown)}\n…` : text.trimEnd()} />
      </pre>
    </details>
  );
}
