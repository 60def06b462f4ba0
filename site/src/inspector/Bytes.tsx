import type { Piece } from "../protocol";

const meanings: Partial<Record<Piece["kind"], string>> = {
  delimiter: "delimiter",
  lineEnd: "line end",
  extra: "beyond the last column, so ignored",
  skipped: "skipped",
};

/** A line of a file, with what is otherwise invisible spelt out. */
export function Bytes({ pieces = [] }: { pieces?: Piece[] }) {
  return (
    <>
      {pieces.map(({ kind, text }, index) => (
        <span key={index} class={`piece-${kind}`} title={meanings[kind]}>
          {text}
        </span>
      ))}
    </>
  );
}

/** As many characters as `Bytes` is wide. */
export function bytesText(pieces: Piece[] = []): string {
  const spaced = pieces.map(({ kind, text = "" }) => (kind === "delimiter" || kind === "lineEnd" ? `${text} ` : text));
  return `${spaced.join("")} `;
}
