import { useState } from "preact/hooks";
import { Grid, type GridColumn, valueColumn } from "../list/Grid";
import { useList } from "../list/List";
import type { Cell, Result, Written } from "../protocol";
import type { LabStore, ScriptStore } from "../store";
import {
  Badge,
  baseName,
  Dialog,
  Fact,
  Failure,
  formatCount,
  formatDuration,
  formatNumber,
  Icon,
  plainText,
  Value,
} from "../ui";

export function RowsGrid({ lab, result }: { lab: LabStore; result: Result }) {
  const total = result.rowCount ?? 0;
  const [opened, setOpened] = useState<{ cells: Cell[]; index: number }>();
  const list = useList<Cell[]>({
    key: "",
    seed: { total, items: result.rows ?? [] },
    async load(offset, limit) {
      const { rows = [] } = await lab.call("rows", { result: result.id, offset, limit });
      return { total, items: rows };
    },
  });
  if (list.error) {
    return (
      <div class="scroll">
        <Failure message={list.error} />
      </div>
    );
  }
  if (result.plainText) {
    const text = (row: Cell[]) => expandTabs(row.map((cell) => cell ?? "").join("\t"));
    const line = { heading: "Output", headingLength: 0, widest: 2000, text };
    return <Grid label="Result" bare list={list} columns={[line]} />;
  }
  const columns = (result.columns ?? []).map((column, index, all) => ({
    ...valueColumn<Cell[]>(column, (row) => row[index] ?? null),
    widest: index === all.length - 1 ? 200 : undefined,
  }));
  const numbers: GridColumn<Cell[]> = {
    heading: <span class="visually-hidden">Row</span>,
    headingLength: formatNumber(total).length,
    text: (_, index) => formatNumber(index + 1),
    class: "number muted",
  };
  return (
    <>
      <Grid
        label="Result"
        list={list}
        columns={total > 20 ? [numbers, ...columns] : columns}
        onOpen={(cells, index) => setOpened({ cells, index })}
      />
      {opened && (
        <Dialog title={`Row ${formatNumber(opened.index + 1)}`} onClose={() => setOpened(undefined)}>
          <dl class="facts whole-row">
            {result.columns?.map(({ name }, index) => (
              <Fact key={index} term={name} mono>
                {opened.cells[index] ?? <Value value={null} />}
              </Fact>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}

function expandTabs(line: string): string {
  return line.split("\t").reduce((left, right) => left.padEnd((Math.floor(left.length / 8) + 1) * 8) + right);
}

type WrittenRow = Written["rows"][number];

/** The rows that a statement wrote, each with the file it went to. Choosing one asks why. */
export function WrittenGrid({ lab, written }: { lab: LabStore; written: Written }) {
  const list = useList<WrittenRow>({ key: "", seed: { total: written.rows.length, items: written.rows } });
  const selection = lab.selection.value;
  const valuesOf = ({ cells }: WrittenRow) =>
    Object.fromEntries(written.columns.map(({ name }, index) => [name, cells[index] ?? null]));
  const bucketed = written.columns.some(({ role }) => role === "bucket");
  const destination: GridColumn<WrittenRow> = {
    heading: "went to",
    headingLength: 7,
    text: (row) => row.shortPath,
    draw: ({ shortPath }) => <Destination path={shortPath} bucketed={bucketed} />,
    widest: 70,
  };
  const columns = written.columns.map((column, index) => ({
    ...valueColumn<WrittenRow>(column, (row) => row.cells[index] ?? null),
    widest: Math.max(column.name.length, column.role === "partition" ? 12 : 20),
  }));
  return (
    <>
      <Grid
        label="Rows written"
        list={list}
        columns={[...columns, destination]}
        onChoose={(row) => lab.reveal(row.path, "hdfs", valuesOf(row))}
        row={(row, index) => ({
          "aria-selected": index === list.active && selection?.path === row.path && Boolean(selection.row),
          "data-goes-to": row.path,
          "data-label": row.cells
            .slice(0, 3)
            .map((cell) => cell?.slice(0, 20) ?? "NULL")
            .join(" "),
          onPointerEnter: () => (lab.highlighted.value = row.path),
          onPointerLeave: () => (lab.highlighted.value = undefined),
        })}
      />
      <p class="caption grid-caption">
        {written.rowCount > written.rows.length &&
          `Showing ${formatNumber(written.rows.length)} of ${formatCount(written.rowCount, "row")}. `}
        Choose a row to see why it went there.
      </p>
    </>
  );
}

function Destination({ path, bucketed }: { path: string; bucketed: boolean }) {
  const file = baseName(path);
  const directory = path.slice(0, -file.length);
  return (
    <>
      <span class={directory.includes("=") ? "in-partition" : "muted"}>{directory}</span>
      <span class={bucketed ? "in-bucket" : "muted"}>{file}</span>
    </>
  );
}

/** Every statement of the last run. */
export function StatementLog({
  script,
  results,
  onShow,
}: {
  script: ScriptStore;
  results: Result[];
  onShow: () => void;
}) {
  const list = useList<Result>({ key: "", seed: { total: results.length, items: results } });
  const outcome = (result: Result) => plainText(result.error?.message ?? result.summary);
  const columns: GridColumn<Result>[] = [
    {
      heading: "statement",
      headingLength: 9,
      text: (result) => `   ${result.title}`,
      draw: ({ title, error }) => (
        <>
          <span class={error ? "failed" : "succeeded"}>
            <Icon name={error ? "error" : "check"} />
          </span>{" "}
          {title}
        </>
      ),
    },
    {
      heading: "outcome",
      headingLength: 7,
      widest: 70,
      text: (result) => outcome(result) + (result.notes ? " ".repeat(9) : ""),
      draw: (result) => (
        <>
          {result.notes && [
            <Badge key="notes" tone="warning">
              {formatCount(result.notes.length, "note")}
            </Badge>,
            " ",
          ]}
          {outcome(result)}
        </>
      ),
      class: "muted",
    },
    {
      heading: "time",
      headingLength: 4,
      text: (result) => formatDuration(result.milliseconds ?? 0),
      class: "number muted",
    },
  ];
  return (
    <Grid
      label="Statements"
      list={list}
      columns={columns}
      row={(result) => ({ "aria-selected": result === script.shown.value })}
      onChoose={(result) => {
        script.show(result);
        onShow();
      }}
    />
  );
}
