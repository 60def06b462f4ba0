import type { Cell, Column, Disk, Empty, HiveVersion, Note, Span, StatementError } from "./common";

export type ChangeKind = "created" | "replaced" | "appended" | "moved" | "removed" | "kept";

export interface Change {
  /** "kept" marks a partition that an overwrite left alone. */
  kind: ChangeKind;
  disk: Disk;
  path: string;
  directory?: boolean;
  /** Where a moved or copied file came from. */
  from?: string;
  bytes?: number;
  rows?: number;
}

export interface Share {
  read: number;
  total: number;
}

export interface Scan {
  table: string;
  partitions?: Share;
  buckets?: Share;
  stripes?: Share;
  files: Share;
  bytes: Share;
  columns?: string[];
  skippedColumns?: string[];
  /** The condition that pruned, or the reason that none could. */
  explanation?: string;
}

export interface Reads {
  scans: Scan[];
}

export interface PlanNode {
  title: string;
  detail?: string;
  /** Rows that left this step; absent when the plan was only explained. */
  rows?: number;
  children?: PlanNode[];
}

/** The first rows that a statement wrote, and the file that each went to. */
export interface Written {
  table: string;
  columns: Column[];
  rows: { cells: Cell[]; path: string; shortPath: string }[];
  rowCount: number;
}

export interface Result {
  /** For `rows` and other requests about this result. Only recent results are kept. */
  id: number;
  statement: Span;
  /** "INSERT OVERWRITE staff" */
  title: string;
  /** "5 rows → 2 new partitions, 1 replaced" */
  summary: string;
  milliseconds: number;
  columns?: Column[];
  /** The first page. */
  rows?: Cell[][];
  rowCount?: number;
  /** The rows are lines of text, to be shown without a grid. */
  plainText?: boolean;
  error?: StatementError;
  notes?: Note[];
  /** The first changes; `changeCount` counts them all. */
  changes?: Change[];
  changeCount?: number;
  reads?: Reads;
  plan?: PlanNode;
  written?: Written;
  /** The timeline step that the statement made. A failed one makes none. */
  step?: number;
}

export interface Step {
  /** Grows by one with each step. */
  number: number;
  title: string;
  /** "+4 ~2" */
  tally?: string;
  statement?: string;
}

export interface TableOutline {
  name: string;
  columns: Column[];
  location: string;
  buckets?: number;
}

export interface Status {
  hive: HiveVersion;
  engine: string;
  exact: boolean;
  database: string;
  /** The step whose state is current. The first step of a new lab is 0. */
  step: number;
  firstStep: number;
  lastStep: number;
  /** Up to 200 steps around the current one. */
  steps: Step[];
  /** Changes whenever the state or the marks on the tree do. */
  revision: number;
}

export interface RunInput {
  script: string;
  /** Run only the statements that this range touches; an empty range is the statement at the cursor. */
  range?: Span;
  keepGoing?: boolean;
  /** Go back to this step first, as `rerunFrom` offered. */
  fromStep?: number;
  /** Or first run these as one step, as `drops` offered. */
  dropFirst?: string[];
  /** Run nothing, and answer with `rerunFrom` or `drops`, if the script would trip over its own earlier run. */
  offerRerun?: boolean;
  /** Rows in each result's first page; 200 if absent. */
  pageRows?: number;
  /** In a long script, leave the rows, changes and plans out of most results. */
  abridge?: boolean;
}

export interface RunOutput {
  results: Result[];
  /** The ids of the results that were abridged. The operation `result` gives each whole. */
  abridged?: number[];
  status: Status;
  /** The statement after the last one run, for stepping. */
  next?: Span;
  /** The step from which this script first ran. Present only when nothing was run. */
  rerunFrom?: number;
  /** In place of `rerunFrom` when that run is older than the timeline: the statements that clear its way. */
  drops?: string[];
}

export interface OpenInput {
  hive?: HiveVersion;
  exact?: boolean;
  /** Start with the playground's sample files on both disks. */
  samples?: boolean;
}

export interface RunOperations {
  /** The only operation without `?lab=`. */
  open: { input: OpenInput; output: { lab: string; status: Status } };
  close: { input: Empty; output: Empty };
  status: { input: Empty; output: Status };
  /** Each of these makes a step, so it can be undone. */
  configure: { input: { hive?: HiveVersion; exact?: boolean }; output: Status };
  reset: { input: { samples?: boolean }; output: Status };
  run: { input: RunInput; output: RunOutput };
  result: { input: { result: number }; output: Result };
  rows: { input: { result: number; offset: number; limit: number }; output: { rows?: Cell[][] } };
  /** Undo, redo and jump. `result` is what that step's statement answered, if it is still kept. */
  goto: { input: { step: number }; output: { status: Status; result?: Result } };
  tables: { input: Empty; output: { tables?: TableOutline[] } };
  /** Scripts that make the sample tables. */
  samples: { input: Empty; output: { samples: { name: string; description: string; script: string }[] } };
}
