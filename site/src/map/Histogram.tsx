import type { WarehouseMap } from "../protocol";
import { formatCount } from "../ui";
import type { Measure } from "./measure";

const mostLabelledBars = 12;

export function Histogram({ map, measure }: { map: WarehouseMap; measure: Measure }) {
  const { buckets: bars = [], bucketCount = 1, allBuckets = {} } = map;
  const most = Math.max(...bars.map(measure.of));
  const mean = measure.of(allBuckets) / bucketCount;
  const height = (amount: number) => `${most ? (amount / most) * 100 : 0}%`;
  const labelled = bars.length <= mostLabelledBars;
  return (
    <figure class="histogram">
      <figcaption class="caption">
        {measure.label} in each of {formatCount(bucketCount, "bucket")}: at most {measure.format(most)}; the dashed line
        is an even share
      </figcaption>
      <div class="histogram-plot">
        <ol aria-label="Buckets" style={{ gap: labelled ? "0.4em" : "2px" }}>
          {bars.map((bar) => (
            <li key={bar.label} title={`${bar.label}: ${measure.format(measure.of(bar))}`}>
              <span class="histogram-bar" style={{ height: height(measure.of(bar)) }} />
              <span class={labelled ? "histogram-label clipped" : "visually-hidden"}>{bar.label}</span>
              <span class="visually-hidden">: {measure.format(measure.of(bar))}</span>
            </li>
          ))}
        </ol>
        <span class="histogram-mean" style={{ bottom: height(mean) }} />
      </div>
    </figure>
  );
}
