import type { Table } from "./report";
import type { Stage } from "./stage";

export type Goal = [work: string, goal: string, measured: string, met: boolean];

/** What each part of the benchmark is given. */
export interface Run {
  stage: Stage;
  goals: Goal[];
  full: boolean;
  /** Leave DuckDB out. */
  alone: boolean;
  wants(id: string): boolean;
  /** Shows a row that could not be measured, and fails the run at its end. */
  failed(table: Table, cells: string[], error: Error): undefined;
}
