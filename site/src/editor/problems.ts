import type { Span } from "../protocol";
import type { ScriptStore } from "../store";

export interface Problem extends Span {
  level: "error" | "warning" | "info";
  message: string;
}

const mostProblems = 200;

/** The errors and notes of the last run, at their places in the editor's present text. */
export function problemsIn(script: ScriptStore): Problem[] {
  const troubled = script.lastRun.value?.results.filter(({ error, notes }) => error || notes) ?? [];
  return troubled.slice(0, mostProblems).flatMap((result) => {
    const found = [...(result.error ? [{ ...result.error, level: "error" as const }] : []), ...(result.notes ?? [])];
    return found.flatMap(({ span, level, message }) => {
      // Underlining a whole statement would point at nothing.
      const whole = span?.from === result.statement.from && span.to === result.statement.to;
      const place = span && !whole && script.locate(result, span);
      return place ? [{ ...place, level, message }] : [];
    });
  });
}
