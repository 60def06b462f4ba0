import type { Column, Empty, HiveVersion, Role, Span, StatementError } from "./common";
import type { Mismatch, NodeKind, TreeNode } from "./tree";

export interface MetastoreTable {
  name: string;
  kind: "managed" | "external" | "view" | "temporary";
  /** What DROP TABLE would do to the files. */
  dropEffect: string;
  location?: string;
  format?: string;
  columns: Column[];
  /** "4 buckets on id, sorted by id, hash version 2" */
  bucketing?: string;
  partitionCount?: number;
  /** The first mismatches; `mismatchCount` counts them all. */
  mismatches?: Mismatch[];
  mismatchCount?: number;
}

export interface MetastorePartition {
  name: string;
  location: string;
  customLocation?: boolean;
  format: string;
  files: number;
  /** Present only where the partition's columns differ from the table's. */
  columns?: Column[];
  mismatch?: Mismatch;
}

export interface MapNode {
  path: string;
  name: string;
  /** "rest" stands for the smallest children of a crowded directory. */
  kind: NodeKind | "rest";
  bytes: number;
  rows?: number;
  files: number;
  children?: MapNode[];
}

export interface Bar {
  label: string;
  bytes: number;
  rows: number;
}

export interface WarehouseMap {
  root: MapNode;
  /** One bar a bucket, when the path is in a bucketed table. Of very many, each bar is the fullest of a run. */
  buckets?: Bar[];
  bucketCount?: number;
  /** The buckets added up. */
  allBuckets?: Bar;
  /** Skew and small files, in sentences. */
  findings?: string[];
}

export interface Layout {
  partitionBy?: string[];
  bucketBy?: string[];
  buckets?: number;
}

export interface AdviseInput {
  table: string;
  layouts: Layout[];
  /** The size that the table's rows stand for; absent for their real size. */
  projectedBytes?: number;
  /** WHERE conditions, or whole SELECT statements on the table. */
  queries?: string[];
}

export interface Advice {
  /** Why this layout cannot be built; the figures are then absent. */
  problem?: string;
  /** The figures are projected, so they are estimates. */
  estimated?: boolean;
  directories?: number;
  files?: number;
  smallestFileBytes?: number;
  medianFileBytes?: number;
  largestFileBytes?: number;
  /** The largest file against the mean. */
  skew?: number;
  queries?: { query: string; files?: number; bytes?: number; share?: number; explanation?: string; problem?: string }[];
  findings?: string[];
  /** Creates the table with this layout and fills it. */
  script?: string;
}

export interface ComparedSide {
  hive: HiveVersion;
  /** "MapReduce · bucket hash 2 · strict" */
  traits: string;
  /** What the script touched. `differs`: the other side lacks the node, or holds other bytes in it. */
  nodes?: (TreeNode & { differs?: boolean })[];
  total: number;
  statements?: { title: string; summary: string; error?: StatementError; differs?: boolean }[];
}

export interface Completion {
  label: string;
  kind: "keyword" | "table" | "column" | "function" | "setting" | "value" | "path";
  detail?: string;
  help?: string;
  /** The text to insert, where it is not the label. */
  insert?: string;
}

export interface InsightOperations {
  metastore: { input: Empty; output: { databases: { name: string; location: string; tables?: MetastoreTable[] }[] } };
  partitions: {
    input: { table: string; offset?: number; limit?: number };
    output: { partitions?: MetastorePartition[]; total: number };
  };
  /** Three levels of HDFS from `path`, or from the warehouse if it is absent. */
  map: { input: { path?: string }; output: WarehouseMap };
  /** A layout to set beside the table's own. */
  suggestLayout: { input: { table: string }; output: Layout };
  advise: { input: AdviseInput; output: { advice: Advice[] } };
  /** Runs the script under each version, from the state before it first ran here. Changes nothing. */
  compare: {
    input: { script: string; versions: [HiveVersion, HiveVersion] };
    output: { sides: ComparedSide[]; summary: string };
  };
  complete: { input: { script: string; cursor: number }; output: { from: number; options?: Completion[] } };
  hover: { input: { script: string; cursor: number }; output: { span?: Span; title?: string; help?: string } };
  /** For the editor: where statements are, and which names to colour. */
  outline: { input: { script: string }; output: { statements?: Span[]; roles?: (Span & { role: Role })[] } };
  /** HiveQL's words, for highlighting. */
  vocabulary: { input: Empty; output: { keywords: string[]; types: string[] } };
}
