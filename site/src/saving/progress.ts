import { signal } from "@preact/signals";
import { describeStorageFault, setAlert } from "./alerts";
import { database, writeSolved } from "./database";
import type { Solved } from "./progress-file";
import { tellOtherTabs, whenTold } from "./tabs";

/** The solved tasks of each lesson, by its slug. It follows other tabs. */
export const solved = signal<Solved>({});

/** Resolves once `solved` holds what was stored. */
export const progressLoaded: Promise<void> = reload();

whenTold("progress", reload);

export function markSolved(lesson: string, task: string): void {
  if (!solved.peek()[lesson]?.includes(task)) void addSolved({ [lesson]: [task] });
}

/** Adds to the progress here; nothing that is already solved is lost. */
export function addSolved(more: Solved): Promise<void> {
  const added = pairs(more);
  solved.value = grouped([...pairs(solved.peek()), ...added]);
  return store(() => writeSolved(added));
}

export function forgetSolved(lesson: string): void {
  solved.value = grouped(pairs(solved.peek()).filter(([slug]) => slug !== lesson));
  // Arrays sort after strings, so the range holds every task of the lesson.
  void store(async () => (await database()).delete("solved", IDBKeyRange.bound([lesson], [lesson, []])));
}

async function store(write: () => Promise<unknown>): Promise<void> {
  try {
    await write();
    tellOtherTabs("progress");
  } catch (fault) {
    const message = `${describeStorageFault(fault)}, so your progress is not being saved. Download it under Saved work.`;
    setAlert("storage", { tone: "bad", message });
  }
}

async function reload(): Promise<void> {
  try {
    solved.value = grouped(await (await database()).getAllKeys("solved"));
  } catch {
    // With no storage there is nothing to load, and the first write reports it.
  }
}

type Pair = [lesson: string, task: string];

function pairs(progress: Solved): Pair[] {
  return Object.entries(progress).flatMap(([lesson, tasks]) => tasks.map((task): Pair => [lesson, task]));
}

function grouped(all: Pair[]): Solved {
  const tasks = new Map<string, Set<string>>();
  for (const [lesson, task] of all) tasks.set(lesson, (tasks.get(lesson) ?? new Set<string>()).add(task));
  return Object.fromEntries([...tasks].map(([lesson, ids]) => [lesson, [...ids]]));
}
