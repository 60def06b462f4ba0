import { useState } from "preact/hooks";
import { pickFiles } from "../files/picking";
import { Button, Icon } from "../ui";

const pastedFile = (text: string) => new File([text], "pasted.txt");

/** The ways to bring files. Dropping works on the whole dialog. */
export function Source({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [text, setText] = useState("");
  return (
    <>
      <div class="import-target">
        <Icon name="upload" />
        <p>
          <strong>Drop files or a folder here</strong>
          <br />
          <span class="muted">
            CSV, TSV, JSON Lines, ORC or Parquet; also gzipped, zipped, or in <code>key=value</code> directories
          </span>
        </p>
        <div class="row">
          <Button icon="file" onClick={() => pickFiles(onFiles)}>
            Choose files
          </Button>
          <Button icon="folder" onClick={() => pickFiles(onFiles, { webkitdirectory: true })}>
            Choose a folder
          </Button>
        </div>
      </div>
      <label class="field">
        Or paste rows, from a spreadsheet or a text
        <textarea
          class="input mono"
          rows={4}
          wrap="off"
          spellcheck={false}
          placeholder={"city,sales\nOslo,12"}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onPaste={(event) => {
            if (text) return;
            // A text area would choke on a large table, so a paste goes straight to the preview.
            event.preventDefault();
            const { files = [] } = event.clipboardData ?? {};
            const pasted = event.clipboardData?.getData("text/plain");
            if (pasted || files.length) onFiles(pasted ? [pastedFile(pasted)] : [...files]);
          }}
        />
      </label>
      <div class="row import-source-foot">
        <span class="caption">Nothing leaves this browser.</span>
        {text.trim() && <Button onClick={() => onFiles([pastedFile(text)])}>Preview these rows</Button>}
      </div>
    </>
  );
}
