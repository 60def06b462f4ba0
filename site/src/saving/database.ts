import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** One saved piece of work: the playground, a lesson, or a copy. */
export interface Slot {
  name: string;
  title: string;
  script: string;
  /** Changes with every write. A tab that finds another stamp than the one it left knows that it is not alone. */
  stamp: string;
  savedAt: number;
  segmentCount: number;
  bytes: number;
}

export interface Saved {
  slot: Slot;
  segments: readonly Blob[];
}

interface Schema extends DBSchema {
  slots: { key: string; value: Slot };
  segments: { key: [slot: string, index: number]; value: Blob };
  /** One record a solved task, so that two tabs never write over each other. */
  solved: { key: [lesson: string, task: string]; value: true };
}

/** The version of the layout above. The segments carry their own. */
const layoutVersion = 1;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opening = undefined;
  };
  // Inside an async function, because some browsers throw at the mere mention of storage that is switched off.
  opening ??= (async () => {
    const opened = await openDB<Schema>("hivelab", layoutVersion, {
      upgrade(created) {
        created.createObjectStore("slots", { keyPath: "name" });
        created.createObjectStore("segments");
        created.createObjectStore("solved");
      },
      blocking() {
        opened.close();
        forget();
      },
      terminated: forget,
    });
    return opened;
  })();
  opening.catch(forget);
  return opening;
}

function segmentsOf(name: string): IDBKeyRange {
  return IDBKeyRange.bound([name, 0], [name, Number.POSITIVE_INFINITY]);
}

export async function readSlot(name: string): Promise<Saved | undefined> {
  const transaction = (await database()).transaction(["slots", "segments"]);
  const [slot, segments] = await Promise.all([
    transaction.objectStore("slots").get(name),
    transaction.objectStore("segments").getAll(segmentsOf(name)),
    transaction.done,
  ]);
  return slot && { slot, segments };
}

/**
 * Writes what `next` has and `previous` lacks, in one transaction.
 * Answers false, and writes nothing, if another tab has written the slot since `previous`.
 */
export async function writeSlot(next: Saved, previous: Saved | undefined): Promise<boolean> {
  const { name } = next.slot;
  const transaction = (await database()).transaction(["slots", "segments"], "readwrite");
  const write = async () => {
    const found = await transaction.objectStore("slots").get(name);
    if (found && found.stamp !== previous?.slot.stamp) return false;
    const segments = transaction.objectStore("segments");
    const kept = found && previous?.segments[0] === next.segments[0] ? found.segmentCount : 0;
    if (kept === 0) await segments.delete(segmentsOf(name));
    for (const [index, segment] of next.segments.entries()) {
      if (index >= kept) await segments.put(segment, [name, index]);
    }
    await transaction.objectStore("slots").put(next.slot);
    return true;
  };
  // A request that throws, unlike one that fails, does not end the transaction by itself.
  const writing = write().catch((error: unknown) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const [written, done] = await Promise.allSettled([writing, transaction.done]);
  if (written.status === "rejected") throw transaction.error ?? written.reason;
  if (done.status === "rejected") throw done.reason;
  return written.value;
}

export async function listSlots(): Promise<Slot[]> {
  return (await (await database()).getAll("slots")).sort((a, b) => b.savedAt - a.savedAt);
}

export async function deleteSlot(name: string): Promise<void> {
  const transaction = (await database()).transaction(["slots", "segments"], "readwrite");
  await Promise.all([
    transaction.objectStore("slots").delete(name),
    transaction.objectStore("segments").delete(segmentsOf(name)),
    transaction.done,
  ]);
}

export async function deleteEverything(): Promise<void> {
  const stores = ["slots", "segments", "solved"] as const;
  const transaction = (await database()).transaction(stores, "readwrite");
  await Promise.all([...stores.map((store) => transaction.objectStore(store).clear()), transaction.done]);
}
