import { useEffect, useRef, useState } from "preact/hooks";
import type { MapNode } from "../protocol";
import { type ScriptStore, useAnswer } from "../store";
import { Aside, Choice, Empty, formatCount, Icon, Sentence } from "../ui";
import { Histogram } from "./Histogram";
import "./map.css";
import { byBytes, byRows } from "./measure";
import { Treemap } from "./Treemap";

export function WarehouseMap({ script: { lab } }: { script: ScriptStore }) {
  const [trail, setTrail] = useState<MapNode[]>([]);
  const [measure, setMeasure] = useState(byBytes);
  const here = useRef<HTMLButtonElement>(null);
  const { value, error } = useAnswer(lab, "map", { path: trail.at(-1)?.path });

  // Undo can take away the directory that is on show.
  useEffect(() => {
    if (error && trail.length > 0) setTrail([]);
  }, [error]);

  function zoom(to: MapNode[]) {
    setTrail(to);
    requestAnimationFrame(() => here.current?.focus());
  }

  function open(node: MapNode) {
    if (node.kind === "file" || node.kind === "bucket") lab.selection.value = { disk: "hdfs", path: node.path };
    else zoom([...trail, node]);
  }

  const names = ["warehouse", ...trail.map(({ name }) => name)];
  return (
    <div class="scroll stack map">
      <div class="map-head">
        <nav aria-label="Zoom">
          {names.map((name, depth) => [
            depth > 0 && <Icon name="right" />,
            <button
              key={depth}
              type="button"
              class="mono clipped"
              ref={depth === trail.length ? here : undefined}
              aria-current={depth === trail.length ? "location" : undefined}
              onClick={() => zoom(trail.slice(0, depth))}
            >
              {name}
            </button>,
          ])}
        </nav>
        <Choice
          label="Size by"
          options={[byBytes, byRows].map((value) => ({ value, label: value.label }))}
          value={measure}
          onChange={setMeasure}
        />
      </div>
      {value && measure.of(value.root) > 0 ? (
        <>
          <Treemap root={value.root} measure={measure} onOpen={open} />
          <p class="caption" aria-live="polite">
            {measure.format(measure.of(value.root))} in {formatCount(value.root.files, "file")}. Choose a rectangle to
            zoom in.
          </p>
        </>
      ) : (
        (value || error) && (
          <Empty icon="map">
            <p>{error ?? "Nothing to draw yet. Once tables hold data, each file is a rectangle as large as it is."}</p>
          </Empty>
        )
      )}
      {value?.buckets?.length ? <Histogram map={value} measure={measure} /> : null}
      {value?.findings?.map((finding) => (
        <Aside key={finding} icon="bulb">
          <Sentence text={finding} />
        </Aside>
      ))}
    </div>
  );
}
