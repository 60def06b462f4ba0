import { useState } from "preact/hooks";
import type { Work } from "../saving";
import { Button, lazy } from "../ui";

const ShareDialog = lazy(async () => (await import("./ShareDialog")).ShareDialog);

export function ShareButton({ work }: { work: Work }) {
  const [shown, setShown] = useState(false);
  return (
    <>
      <Button class="share-button" icon="link" onClick={() => setShown(true)}>
        <span>Share</span>
      </Button>
      {shown && <ShareDialog work={work} onClose={() => setShown(false)} />}
    </>
  );
}
