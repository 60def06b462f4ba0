import type { Cell, Column, Disk, Empty, Note, Role } from "./common";
import type { ChangeKind, Status } from "./run";

export type NodeKind = "directory" | "database" | "table" | "partition" | "file" | "bucket" | "slot";

/** A disagreement between the metastore and the files, with the HiveQL that repairs it. */
export interface Mismatch {
  kind: "unregistered" | "missing" | "bucketing";
  /** "not in the metastore" */
  label: string;
  message: string;
  path: string;
  repair?: { label: string; script: string };
}

/** One visible line of the tree. A "slot" is a bucket with no file. */
export interface TreeNode {
  path: string;
  /** A chain of lone directories is one node: "user/hive/warehouse". */
  name: string;
  kind: NodeKind;
  /** From 1, as `aria-level` counts; `position` and `siblings` likewise. */
  level: number;
  position: number;
  siblings: number;
  expandable?: boolean;
  expanded?: boolean;
  bytes?: number;
  /** Absent where no table reads the files. */
  rows?: number;
  /** Bytes against the largest sibling, from 0 to 1. */
  share?: number;
  table?: string;
  /** "managed", "4 buckets", "empty" */
  tags?: string[];
  /** What the current step did. A removed node is still listed, so that it can be shown struck out. */
  change?: ChangeKind;
  from?: string;
  read?: "read" | "partly" | "skipped";
  /** The condition that pruned this node. */
  readReason?: string;
  mismatch?: Mismatch;
  /** Its parent has the same `change` or `read`. */
  inherited?: boolean;
  /** The first rows of a small file or closed partition, each by its bucket key or its first value. */
  keys?: string[];
}

export interface TreeInput {
  disk: Disk;
  /** The user's choices by path. Other directories open by themselves when small or just changed. */
  expanded?: Record<string, boolean>;
  /** Keep the paths that contain this text, and their parents. */
  filter?: string;
  offset?: number;
  limit?: number;
  /** Open this path's parents and answer with its `index`. */
  reveal?: string;
}

export interface TreePage {
  nodes?: TreeNode[];
  total: number;
  index?: number;
}

export interface Piece {
  kind: "field" | "delimiter" | "lineEnd" | "extra" | "skipped";
  /** Control bytes are already spelt out: "^A", "\n". */
  text: string;
}

export interface FileLine {
  number: number;
  pieces?: Piece[];
  /** One for each of the page's columns; absent for a skipped header or footer. */
  cells?: { value: Cell; nullReason?: string }[];
}

export interface Stripe {
  rows: number;
  bytes: number;
  columns: { name: string; bytes: number; min?: string; max?: string }[];
}

export interface FilePage {
  path: string;
  bytes: number;
  format: string;
  table?: string;
  /** Absent where no table reads the file. Columns with role "partition" come from the path. */
  columns?: Column[];
  lineCount: number;
  lines?: FileLine[];
  stripes?: Stripe[];
  /** Small UTF-8 text, which `text` can fetch for the editor. */
  editable?: boolean;
  notes?: Note[];
}

/** One chain of boxes: city = 'Pune' → city=Pune/ */
export interface RouteChain {
  role: Role;
  steps: { text: string; caption: string }[];
}

export interface Route {
  table: string;
  /** The keys that decide the place, with the values used; edit them and ask again. */
  keys?: { column: Column; value: Cell }[];
  hashVersion?: 1 | 2;
  chains?: RouteChain[];
  /** Where an insert would put the row. */
  path: string;
  /** The row's line and bytes, when it was taken from a file. */
  line?: number;
  stored?: Piece[];
  /** For a row that is not where an insert would put it, or a table with no keys. */
  remark?: string;
}

export type RouteInput =
  | { path: string; line: number }
  /** A row that was written to `path`. */
  | { table: string; values: Record<string, Cell>; path: string }
  | { table: string; values: Record<string, Cell>; hashVersion?: 1 | 2 };

export interface TreeOperations {
  tree: { input: TreeInput; output: TreePage };
  treeText: { input: TreeInput; output: { text: string } };
  file: { input: { disk: Disk; path: string; offset?: number; limit?: number }; output: FilePage };
  text: { input: { disk: Disk; path: string }; output: { text: string } };
  /** Takes `?disk=&path=` and the file's bytes as its body, in place of JSON. Makes a step. */
  put: { input: Empty; output: Status };
  remove: { input: { disk: Disk; path: string }; output: Status };
  route: { input: RouteInput; output: Route };
}
