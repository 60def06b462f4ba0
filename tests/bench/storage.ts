// File formats and transactional tables, against hivelab's own text and at two sizes.
import { median } from "./page/contender";
import type { Dataset } from "./page/data";
import type { Timing } from "./page/race";
import { count, milliseconds, Table, times } from "./report";
import type { Run } from "./run";

const rows = 1_000_000;
const narrow = (rows: number): Dataset => ({ shape: "narrow", rows });

/** Each format's name, and the most that it may take as a multiple of text's time. */
const storages = {
  ORC: ["ORC", 2],
  PARQUET: ["Parquet", 2],
  AVRO: ["Avro", 3],
  SEQUENCEFILE: ["SequenceFile", 3],
  RCFILE: ["RCFile", 3],
} as const;

/** What some work took at a size, and at ten times that. */
type Growth = [work: string, small: number, large: number];

export async function runStorage(run: Run): Promise<void> {
  const growths = [...(await runFormats(run)), ...(await runTransactions(run))];
  if (growths.length === 0) return;
  const table = new Table(["Work", "At a tenth of the size", "At full size", "Growth"]);
  for (const [work, small, large] of growths)
    table.add(work, milliseconds(small), milliseconds(large), times(large / small));
  const [work, small, large] = growths.reduce((a, b) => (b[2] / b[1] > a[2] / a[1] ? b : a));
  const measured = `${times(large / small)} (${work})`;
  run.goals.push([
    "Formats and transactions at ten times the size: the worst",
    "at most 12x",
    measured,
    large <= 12 * small,
  ]);
}

async function runFormats({ stage, goals, wants, failed }: Run): Promise<Growth[]> {
  const table = new Table(["Format", "Write first", "Write repeated", "Read first", "Read repeated"]);
  const formats = (Object.keys(storages) as (keyof typeof storages)[]).filter((format) =>
    wants(`format/${format.toLowerCase()}`),
  );
  const growths: Growth[] = [];
  if (formats.length === 0) return growths;
  const names = [undefined, ...formats];
  const sittings = await stage.visit(async (page) => {
    const at = (format: (typeof names)[number], size: number) =>
      page.evaluate((input) => window.bench.formats(...input), [format, narrow(size), 3] as const);
    const all = [];
    try {
      for (const size of [rows, rows / 10])
        for (let sitting = 0; sitting < 3; sitting++)
          for (const format of names) all.push({ format, size, ...(await at(format, size)) });
    } catch (error) {
      return failed(table, ["Formats"], error as Error);
    }
    return all;
  });
  if (!sittings) return growths;
  // An engine has one first read, and one run is too noisy to divide by.
  const usual = (format: (typeof names)[number], work: "write" | "read", run: keyof Timing, size = rows) =>
    median(sittings.filter((each) => each.format === format && each.size === size).map((each) => each[work][run]));
  for (const format of names) {
    const [name, most] = format ? storages[format] : (["Text", 1] as const);
    const [write, read] = [usual(format, "write", "repeated"), usual(format, "read", "first")];
    const figures = [usual(format, "write", "first"), write, read, usual(format, "read", "repeated")];
    table.add(name, ...figures.map(milliseconds));
    if (!format) continue;
    const ratios = [write / usual(undefined, "write", "repeated"), read / usual(undefined, "read", "first")];
    const measured = `write ${times(ratios[0])}, first read ${times(ratios[1])}`;
    goals.push([
      `${name}, as a multiple of our text's time`,
      `at most ${most}x`,
      measured,
      Math.max(...ratios) <= most,
    ]);
    growths.push([`writing ${name}`, usual(format, "write", "repeated", rows / 10), write]);
    growths.push([`first read of ${name}`, usual(format, "read", "first", rows / 10), read]);
  }
  return growths;
}

const changes = {
  update: "update of 1% of the rows",
  merge: "merge of 1% of the rows",
  throughDeltas: "read through the deltas of 50 updates",
  compaction: "major compaction",
  compacted: "read of the compacted table",
} as const;

async function runTransactions({ stage, goals, wants, failed }: Run): Promise<Growth[]> {
  if (!wants("transactions")) return [];
  const table = new Table([`Transactional table of ${count(rows)} rows`, "ms"]);
  const timed = await stage.visit(async (page) => {
    const ofRows = (size: number) => page.evaluate((input) => window.bench.transactions(input), narrow(size));
    const ofDeltas = (deltas: number) => page.evaluate((input) => window.bench.manyDeltas(input), deltas);
    const sitting = async () => ({
      small: await ofRows(rows / 10),
      large: await ofRows(rows),
      few: await ofDeltas(100),
      many: await ofDeltas(1000),
    });
    try {
      return [await sitting(), await sitting(), await sitting()];
    } catch (error) {
      return failed(table, ["Changing rows"], error as Error);
    }
  });
  if (!timed) return [];
  // Most of this work can run only once in an engine, and one run is too noisy to divide by.
  const usual = (figure: (sitting: NonNullable<typeof timed>[number]) => number) => median(timed.map(figure));
  const ratio = usual(({ large }) => large.throughDeltas / large.compacted);
  goals.push(["A read after 50 updates, as a multiple of a compacted one", "at most 1.5x", times(ratio), ratio <= 1.5]);
  const growths: Growth[] = [
    ["read and compaction of 1,000 deltas", usual(({ few }) => few), usual(({ many }) => many)],
  ];
  for (const name of Object.keys(changes) as (keyof typeof changes)[]) {
    const full = usual(({ large }) => large[name]);
    table.add(changes[name], milliseconds(full));
    growths.push([changes[name], usual(({ small }) => small[name]), full]);
  }
  return growths;
}
