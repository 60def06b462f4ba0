import { type EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Span } from "../protocol";

export interface Mark extends Span {
  class: string;
  /** Mark the span's whole lines. */
  lines?: boolean;
}

/** More lines than any screen shows of one statement. */
const mostMarkedLines = 500;

/** A set of marks that is replaced as a whole, and follows the text in between. */
export function markLayer() {
  const set = StateEffect.define<Mark[]>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, transaction) {
      const marks = transaction.effects.findLast((effect) => effect.is(set))?.value;
      if (!marks) return decorations.map(transaction.changes);
      return Decoration.set(
        marks.flatMap((mark: Mark) => decorate(transaction.state, mark)),
        true,
      );
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, set };
}

function decorate({ doc }: EditorState, mark: Mark): Range<Decoration>[] {
  const to = Math.min(Math.max(mark.to, mark.from + 1), doc.length);
  // A mark past the last character, as for a statement that ends too soon, goes on that character.
  const from = Math.min(mark.from, to - 1);
  if (from < 0) return [];
  if (!mark.lines) return [Decoration.mark({ class: mark.class }).range(from, to)];
  const first = doc.lineAt(from).number;
  const length = Math.min(doc.lineAt(to - 1).number - first + 1, mostMarkedLines);
  const decoration = Decoration.line({ class: mark.class });
  return Array.from({ length }, (_, index) => decoration.range(doc.line(first + index).from));
}
