import { useState } from "preact/hooks";
import { Button, lazy } from "../ui";
import "./clearing";
import type { Work } from "./work";

const SavedWorkDialog = lazy(async () => (await import("./SavedWorkDialog")).SavedWorkDialog);

export function SavedWorkButton({ work }: { work: Work }) {
  const [shown, setShown] = useState(false);
  const state = work.state.value;
  return (
    <>
      <Button
        class="saving-button"
        data-state={state}
        icon={state === "failed" ? "warning" : "folder"}
        onClick={() => setShown(true)}
      >
        <span>{state === "failed" ? "Not saved" : "Saved work"}</span>
      </Button>
      {shown && <SavedWorkDialog work={work} onClose={() => setShown(false)} />}
    </>
  );
}
