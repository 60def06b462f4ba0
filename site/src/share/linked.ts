import { open } from "../engine";
import { messageOf } from "../engine/errors";
import { setAlert } from "../saving/alerts";
import { addressOf } from "../saving/files";
import { adoptWork, openWork, type Work } from "../saving/work";
import { linkText, sharePrefix } from "./address";

const workPrefix = "#/work/";

export function isWorkLink(hash: string): boolean {
  return hash.startsWith(sharePrefix) || hash.startsWith(workPrefix);
}

/** Opens a saved copy, or makes new work of a share link. A link that is damaged gives empty work and an alert. */
export function openLinkedWork(hash: string): Promise<Work> {
  setAlert("opening");
  if (hash.startsWith(sharePrefix)) return openShared(hash);
  return openWork(hash.slice(workPrefix.length), { title: "Untitled", script: "", samples: true });
}

async function openShared(hash: string): Promise<Work> {
  const lab = await open({ samples: true });
  const opened = await lab.call("openLink", { link: linkText(hash) }).catch((error) => {
    setAlert("opening", { tone: "bad", message: messageOf(error) });
    return undefined;
  });
  const work = adoptWork(lab, "Shared script", opened?.script ?? "");
  // From its first change the work is the visitor's own, and a reload must return to it rather than to the link.
  work.onSaved = (slot) => {
    if (location.hash === hash) history.replaceState(null, "", addressOf(slot));
  };
  return work;
}
