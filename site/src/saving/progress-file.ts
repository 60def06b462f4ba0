// The file that carries a learner's progress to another computer.

/** Task ids by lesson slug. */
export type Solved = Record<string, string[]>;

export interface ProgressFile {
  solved: Solved;
  /** Each lesson's script, by its slug. */
  drafts: Record<string, { title: string; script: string }>;
}

const format = "hivelab progress";
const version = 1;
export const maxProgressBytes = 16 << 20;

export function writeProgress(progress: ProgressFile): string {
  return `${JSON.stringify({ format, version, ...progress }, null, 2)}\n`;
}

/** Throws an error with a sentence for the user, whatever the text holds. */
export function readProgress(text: string): ProgressFile {
  const file = parseJson(text.replace(/^\uFEFF/, ""));
  if (!isRecord(file) || file.format !== format) throw new Error("This is not a hivelab progress file.");
  if (typeof file.version === "number" && file.version > version) {
    throw new Error("This progress file is from a newer hivelab. Open it there.");
  }
  const { solved, drafts = {} } = file;
  if (file.version !== version || !isRecordOf(solved, isTaskList) || !isRecordOf(drafts, isDraft)) {
    throw new Error("This progress file is damaged.");
  }
  return { solved, drafts };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isRecordOf<Item>(value: unknown, isItem: (item: unknown) => item is Item): value is Record<string, Item> {
  return isRecord(value) && Object.values(value).every(isItem);
}

function isTaskList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((task) => typeof task === "string");
}

function isDraft(value: unknown): value is ProgressFile["drafts"][string] {
  return isRecord(value) && typeof value.title === "string" && typeof value.script === "string";
}
