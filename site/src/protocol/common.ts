// The engine's JSON, mirrored from engine/api. Empty lists, zeros and false may be left out, hence the optional fields.
// In every sentence that the engine writes, `backticks` mark code.

export type HiveVersion = "2.3" | "3.1" | "4";
export type Disk = "hdfs" | "local";
export type Role = "partition" | "bucket";
/** A value as Hive prints it. */
export type Cell = string | null;
export type Empty = Record<string, never>;

export interface Column {
  name: string;
  type: string;
  role?: Role;
}

/** Offsets into the script, in UTF-16 units as editors count them. */
export interface Span {
  from: number;
  to: number;
}

export interface Edit extends Span {
  insert: string;
}

/** A one-click remedy: edits to the script that was run, or a file to create. */
export interface Fix {
  label: string;
  edits?: Edit[];
  createFile?: { disk: Disk; path: string };
}

export interface Note {
  id: string;
  level: "info" | "warning";
  message: string;
  span?: Span;
  /** The HDFS path that the note is about. */
  path?: string;
  /** The slug of the lesson that teaches it. */
  lesson?: string;
  fixes?: Fix[];
}

export interface StatementError {
  /** Hive's error number, where Hive has one. */
  code?: number;
  kind: string;
  message: string;
  hint?: string;
  line: number;
  column: number;
  span: Span;
  lesson?: string;
  fixes?: Fix[];
}

/** The body of every reply whose status is not 200. */
export interface Refusal {
  message: string;
}
