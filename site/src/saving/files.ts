// Workspace and progress files: opening them never replaces work that is here.
import { open } from "../engine";
import { download } from "../ui";
import { listSlots, readSlot, writeSlot } from "./database";
import { addSolved, solved } from "./progress";
import { maxProgressBytes, readProgress, writeProgress } from "./progress-file";
import { randomName } from "./tabs";
import { adoptWork, flushAll } from "./work";

const lessonPrefix = "lesson/";

export function addressOf(slot: string): string {
  return slot === "playground" || slot.startsWith(lessonPrefix) ? `#/${slot}` : `#/work/${slot}`;
}

/** Makes new work of a workspace file, and returns its address. */
export async function openWorkspaceFile(file: File): Promise<string> {
  const lab = await open();
  try {
    const { script = "" } = await lab.upload("restore", {}, file);
    const work = adoptWork(lab, file.name.replace(/\.hivelab$/, ""), script);
    await work.keep();
    await work.close();
    return addressOf(work.slot);
  } catch (error) {
    lab.close();
    throw error;
  }
}

export async function downloadProgress(): Promise<void> {
  await flushAll();
  const slots = await listSlots().catch(() => []); // without storage there are no drafts, but progress still counts
  const drafts = slots
    .filter(({ name }) => name.startsWith(lessonPrefix))
    .map(({ name, title, script }) => [name.slice(lessonPrefix.length), { title, script }] as const);
  const text = writeProgress({ solved: solved.peek(), drafts: Object.fromEntries(drafts) });
  download("hivelab-progress.json", new Blob([text], { type: "application/json" }));
}

/** Adds a file's solved tasks, and its drafts of lessons that have none here. Returns the number of its tasks. */
export async function openProgressFile(file: File): Promise<number> {
  if (file.size > maxProgressBytes) throw new Error("This file is too large to be a hivelab progress file.");
  const progress = readProgress(await file.text());
  await addSolved(progress.solved);
  for (const [slug, { title, script }] of Object.entries(progress.drafts)) {
    const name = lessonPrefix + slug;
    if (await readSlot(name)) continue;
    const slot = {
      name,
      title,
      script,
      stamp: randomName(),
      savedAt: Date.now(),
      segmentCount: 0,
      bytes: script.length,
    };
    await writeSlot({ slot, segments: [] }, undefined);
  }
  return Object.values(progress.solved).flat().length;
}
