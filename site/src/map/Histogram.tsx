import type { Bar } from "../protocol";
import type { Measure } from "./measure";

const mostBars = 256;
const mostLabelledBars = 12;

/** One bar a bucket. Where there are too many to draw, each bar is the fullest of its neighbours, so skew still shows. */
export function Histogram({ buckets, measure }: { buckets: Bar[]; measure: Measure }) {
  const fuller = (a: Bar, b: Bar) => (measure.of(b) > measure.of(a) ? b : a);
  const stride = Math.ceil(buckets.length / mostBars);
  const bars = Array.from({ length: Math.ceil(buckets.length / stride) }, (_, index) =>
    buckets.slice(index * stride, (index + 1) * stride).reduce(fuller),
  );
  const most = measure.of(bars.reduce(fuller));
  const mean = buckets.reduce((sum, bar) => sum + measure.of(bar), 0) / buckets.length;
  const height = (amount: number) => `${most ? (amount / most) * 100 : 0}%`;
  const labelled = bars.length <= mostLabelledBars;
  return (
    <figure class="histogram">
      <figcaption class="caption">
        {measure.label} in each of {buckets.length} buckets: at most {measure.format(most)}; the dashed line is an even
        share
      </figcaption>
      <div class="histogram-plot">
        <ol aria-label="Buckets" style={{ gap: labelled ? "0.4em" : bars.length <= 64 ? "2px" : 0 }}>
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
