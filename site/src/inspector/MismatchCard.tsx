import type { Mismatch } from "../protocol";
import type { ScriptStore } from "../store";
import { Button, Callout, Sentence } from "../ui";

/** A disagreement between the metastore and the files. Its repair runs as part of the script, where it can be read. */
export function MismatchCard({ script, mismatch }: { script: ScriptStore; mismatch: Mismatch }) {
  const { message, repair } = mismatch;
  return (
    <Callout tone="bad" icon="warning">
      <p>
        <Sentence text={message} />
      </p>
      {repair && (
        <div class="row">
          <Button small icon="wand" title={repair.script} onClick={() => script.appendAndRun(repair.script)}>
            <span>
              <Sentence text={repair.label} />
            </span>
          </Button>
        </div>
      )}
    </Callout>
  );
}
