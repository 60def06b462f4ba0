import { useState } from "preact/hooks";
import { type LabStore, useAnswer } from "../store";
import { Badge, Button, Failure, formatCount, formatNumber } from "../ui";
import { Schema } from "./Schema";

const limit = 25;

/** A table's partitions as the metastore lists them, beside what the filesystem has for each. */
export function Partitions({ lab, table, format }: { lab: LabStore; table: string; format?: string }) {
  const [offset, setOffset] = useState(0);
  const { value, error } = useAnswer(lab, "partitions", { table, offset, limit });
  if (!value) return error ? <Failure message={error} /> : null;
  const { partitions = [], total } = value;
  return (
    <div>
      <table class="table partitions" aria-label={`Partitions of ${table}`}>
        <thead>
          <tr>
            <th>In the metastore</th>
            <th class="number">In HDFS</th>
          </tr>
        </thead>
        <tbody>
          {partitions.map((partition) => (
            <tr key={partition.name}>
              <td>
                <span class="mono partitions-name">{partition.name}</span>{" "}
                {partition.format !== format && <Badge tone="violet">{partition.format}</Badge>}
                {partition.customLocation && <p class="caption">at {partition.location}</p>}
                {partition.columns && <p class="caption">keeps its own columns:</p>}
                {partition.columns && <Schema columns={partition.columns} />}
              </td>
              <td class="number">
                {partition.mismatch && <Badge tone="bad">! {partition.mismatch.label}</Badge>}{" "}
                {partition.mismatch?.kind !== "missing" && (
                  <button type="button" class="link" onClick={() => lab.reveal(partition.location)}>
                    {formatCount(partition.files ?? 0, "file")}
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {(total > limit || offset > 0) && (
        <p class="pager partitions-pager">
          <Button
            small
            kind="quiet"
            icon="left"
            label="Earlier partitions"
            aria-disabled={offset === 0}
            onClick={() => setOffset(Math.max(offset - limit, 0))}
          />
          {formatNumber(offset + 1)}–{formatNumber(offset + partitions.length)} of {formatNumber(total)}
          <Button
            small
            kind="quiet"
            icon="right"
            label="Later partitions"
            aria-disabled={offset + limit >= total}
            onClick={() => offset + limit < total && setOffset(offset + limit)}
          />
        </p>
      )}
    </div>
  );
}
