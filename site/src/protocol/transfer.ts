import type { Cell, Empty } from "./common";

/** How files are cut into cells. What is left out is found out. */
export interface ImportReading {
  encoding?: string;
  separator?: string;
  /** The line of the column names, or -1 for none. */
  header?: number;
  longRows?: string;
}

/** Columns are known by their `key`. */
export interface ImportOptions extends ImportReading {
  dates?: string;
  decimal?: string;
  table?: string;
  names?: Record<string, string>;
  types?: Record<string, string>;
  partitionBy?: string[];
  storedAs?: string;
}

export interface ImportColumn {
  key: string;
  name: string;
  /** What the file calls it. */
  source: string;
  type: string;
  types: string[];
  /** How many partitions it would make, if it is a good column to partition by. */
  partitions?: number;
  /** It comes from `key=value` directories. */
  inPath?: boolean;
}

export interface ImportQuestion {
  option: "encoding" | "longRows" | "dates" | "decimal";
  message: string;
  answers: { value: string; label: string }[];
}

/** While it has questions, it has nothing else. */
export interface ImportPlan {
  questions?: ImportQuestion[];
  table: string;
  format: string;
  reading: ImportReading;
  rowCount: number;
  columns?: ImportColumn[];
  preview?: Cell[][];
  notes?: { level: "info" | "warning"; message: string }[];
  script: string;
}

export interface BundleOptions {
  root?: string;
  /** Tables to leave out, as database.name. */
  without?: string[];
}

export interface Bundle {
  tables?: { name: string; format: string; partitions: number; files: number; bytes: number }[];
  script: string;
  /** The shell commands that install it. */
  steps: string;
  notes?: string[];
  bytes: number;
}

declare module "./index" {
  interface Operations {
    /** Takes a file or a zip as its body, and its name as the parameter `path`. */
    importAdd: { input: Empty; output: Empty };
    importPlan: { input: ImportOptions; output: ImportPlan };
    /** Puts the files on the local disk. The script is not run. */
    importApply: { input: ImportOptions; output: { script: string } };
    importDrop: { input: Empty; output: Empty };
    /** Puts a file of made-up rows on the local disk. The script is not run. */
    generate: { input: { rows: number; days: number; skewed: boolean }; output: { script: string } };
    bundle: { input: BundleOptions; output: Bundle };
    /** A download. */
    bundleZip: { input: BundleOptions; output: Empty };
    /** A download. */
    resultCsv: { input: { result: number }; output: Empty };
  }
}
