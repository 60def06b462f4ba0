import { useState } from "preact/hooks";
import type { Stripe } from "../protocol";
import { Button, formatBytes, formatCount, Meter } from "../ui";

/** The stripes of an ORC file or the row groups of a Parquet file, one at a time. */
export function Stripes({ stripes, unit }: { stripes: Stripe[]; unit: string }) {
  const [index, setIndex] = useState(0);
  const stripe = stripes[index];
  if (!stripe) return null;
  const largest = Math.max(...stripe.columns.map(({ bytes }) => bytes ?? 0), 1);
  const move = (distance: number) => ({
    "aria-disabled": !stripes[index + distance],
    onClick: () => stripes[index + distance] && setIndex(index + distance),
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <div class="scroll stripes" tabIndex={0}>
      <div class="row">
        <p aria-live="polite">
          <strong>
            {unit} {index + 1} of {stripes.length}
          </strong>{" "}
          <span class="muted">
            {formatCount(stripe.rows ?? 0, "row")}, {formatBytes(stripe.bytes ?? 0)}
          </span>
        </p>
        {stripes.length > 1 && (
          <span>
            <Button small kind="quiet" icon="left" label={`Previous ${unit.toLowerCase()}`} {...move(-1)} />
            <Button small kind="quiet" icon="right" label={`Next ${unit.toLowerCase()}`} {...move(1)} />
          </span>
        )}
      </div>
      <table class="table">
        <thead>
          <tr>
            <th>Column</th>
            <th>Size</th>
            <th>Min</th>
            <th>Max</th>
          </tr>
        </thead>
        <tbody class="mono">
          {stripe.columns.map(({ name, bytes = 0, min, max }) => (
            <tr key={name}>
              <td>{name}</td>
              <td class="stripes-size">
                {formatBytes(bytes)}
                <Meter share={bytes / largest} />
              </td>
              <Bound value={min} />
              <Bound value={max} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Bound({ value }: { value?: string }) {
  return (
    <td>
      <span class="clipped" title={value}>
        {value ?? "–"}
      </span>
    </td>
  );
}
