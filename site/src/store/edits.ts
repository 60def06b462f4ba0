import type { Edit, Span } from "../protocol";

/** The one smallest edit that turns a text into another. */
export function difference(before: string, after: string): Edit {
  if (before === after) return { from: before.length, to: before.length, insert: "" };
  const shared = Math.min(before.length, after.length);
  let from = 0;
  while (from < shared && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shared - from && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** Where a span is after an edit, or undefined if the edit cut into it. */
export function shift<Moved extends Span>(span: Moved, edit: Edit): Moved | undefined {
  if (span.to <= edit.from) return span;
  if (span.from < edit.to) return undefined;
  const distance = edit.insert.length - (edit.to - edit.from);
  return { ...span, from: span.from + distance, to: span.to + distance };
}

export function applyEdits(text: string, edits: Edit[]): string {
  return edits
    .toSorted((a, b) => a.from - b.from)
    .reduceRight((edited, { from, to, insert }) => edited.slice(0, from) + insert + edited.slice(to), text);
}
