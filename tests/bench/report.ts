// Tables in Markdown: printed row by row, and written into docs/performance.md.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { repositoryRoot } from "../browser/support/server";

export class Table {
  readonly #lines: string[] = [];

  /** `name` is that of the comments in the document between which the table stands. */
  constructor(
    readonly name: string,
    readonly headings: string[],
    readonly textColumns = 1,
  ) {}

  add(...cells: string[]): void {
    if (this.#lines.length === 0) {
      console.log();
      this.#print(this.headings);
      this.#print(this.headings.map((_, column) => (column < this.textColumns ? "---" : "--:")));
    }
    this.#print(cells);
  }

  #print(cells: string[]): void {
    this.#lines.push(`| ${cells.join(" | ")} |`);
    console.log(this.#lines.at(-1));
  }

  get text(): string {
    return this.#lines.join("\n");
  }
}

/** Replaces each part that was measured, with a line below it on where and when. */
export async function publish(tables: Table[], conditions: string): Promise<void> {
  const path = join(repositoryRoot, "docs/performance.md");
  let document = await readFile(path, "utf8");
  for (const { name, text } of tables.filter((table) => table.text)) {
    const [start, end] = [`<!-- ${name} -->`, `<!-- /${name} -->`].map((mark) => document.indexOf(mark));
    if (start === undefined || end === undefined || start < 0 || end < 0) throw new Error(`${path} has no ${name}.`);
    document = `${document.slice(0, start)}<!-- ${name} -->\n${text}\n\n<sub>${conditions}</sub>\n${document.slice(end)}`;
  }
  await writeFile(path, document);
}

export function count(value: number): string {
  return Math.round(value).toLocaleString("en");
}

export function milliseconds(value: number | undefined): string {
  if (value === undefined) return "";
  return value < 10 ? value.toFixed(1) : count(value);
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;
}

export function times(ratio: number | undefined): string {
  return ratio === undefined ? "" : `${ratio.toFixed(ratio < 1.05 ? 2 : 1)}x`;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
