import type { ComponentChildren } from "preact";
import type { Progress } from "../engine";
import type { ScriptStore } from "../store";
import { Button, formatBytes, formatCount, Menu, modifierKey, useSettled } from "../ui";
import "./editor.css";

/** Work that ends sooner than this shows no progress, so that quick runs do not flicker. */
const patienceMilliseconds = 150;

export function RunBar({ script, children }: { script: ScriptStore; children?: ComponentChildren }) {
  const running = script.running.value;
  const slow = useSettled(Boolean(running), patienceMilliseconds) && Boolean(running);
  const keepGoing = script.keepGoing.value;
  return (
    <div class="bar run-bar">
      <div class="split-button">
        <Button
          kind="primary"
          icon="play"
          title={`${modifierKey}+Enter`}
          aria-disabled={slow}
          onClick={() => script.run()}
        >
          {script.hasSelection.value ? "Run selection" : "Run"}
        </Button>
        <Menu
          kind="primary"
          icon="down"
          label="Script options"
          align="start"
          groups={[
            [
              { label: "Run all", detail: `${modifierKey}+Enter`, icon: "play", onSelect: () => script.runAll() },
              {
                label: "Run the statement at the cursor",
                detail: `${modifierKey}+Shift+Enter`,
                icon: "arrow",
                onSelect: () => script.runAtCursor(),
              },
            ],
            [
              {
                label: "Keep going after an error",
                checked: keepGoing,
                onSelect: () => (script.keepGoing.value = !keepGoing),
              },
            ],
          ]}
        />
      </div>
      {running && slow ? (
        <>
          <Button icon="stop" onClick={running.cancel}>
            Cancel
          </Button>
          <Activity started={Boolean(script.lab.status.value)} progress={running.progress} />
        </>
      ) : (
        <>
          <Button icon="step" title="One statement at a time (Alt+Enter)" onClick={() => script.step()}>
            Step
          </Button>
          <EngineState script={script} />
        </>
      )}
      {children}
    </div>
  );
}

function EngineState({ script }: { script: ScriptStore }) {
  const { status, failure } = script.lab;
  if (status.value || failure.value) {
    return (
      <span class="run-state">
        <span class="run-hint">
          <kbd>{modifierKey}</kbd>
          <kbd>Enter</kbd> runs
        </span>
      </span>
    );
  }
  return <Activity started={false} />;
}

function Activity({ started, progress }: { started: boolean; progress?: Progress }) {
  const done = progress?.rows ? formatCount(progress.rows, "row") : progress?.bytes && formatBytes(progress.bytes);
  return (
    <>
      <span class="run-state">
        <span class="spinner" />
        <span class="clipped">{started ? done || "Working…" : "Starting the engine…"}</span>
      </span>
      {started && (
        <progress
          aria-label="Progress"
          {...(progress?.totalBytes ? { value: progress.bytes, max: progress.totalBytes } : {})}
        />
      )}
    </>
  );
}
