import { type HierarchyRectangularNode, hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MapNode } from "../protocol";
import { classes, formatCount, PathName } from "../ui";
import type { Measure } from "./measure";

type Tile = HierarchyRectangularNode<MapNode>;

interface TreemapProps {
  root: MapNode;
  measure: Measure;
  onOpen: (node: MapNode) => void;
}

/** Squares in a narrowed frame, stretched back, since names need width more than height. */
function wideTiles(parent: Tile, x0: number, y0: number, x1: number, y1: number): void {
  const stretch = 1.7;
  treemapSquarify.ratio(1)(parent, x0 / stretch, y0, x1 / stretch, y1);
  for (const tile of parent.children ?? []) {
    tile.x0 *= stretch;
    tile.x1 *= stretch;
  }
}

/** Nested rectangles, each as large as what it holds. The outermost are buttons; those inside them are only drawn. */
export function Treemap({ root, measure, onOpen }: TreemapProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [{ width, height, em }, setSize] = useState({ width: 0, height: 0, em: 14 });
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const fontSize = Number.parseFloat(getComputedStyle(element).fontSize);
      const size = { width: element.clientWidth, height: element.clientHeight, em: fontSize };
      // In a task of its own: this frame would lay the tiles out twice, and the next has enough to do in drawing them.
      setTimeout(() => setSize(size));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const hasRoom = (tile: Tile, lines: number) => tile.x1 - tile.x0 > 3.5 * em && tile.y1 - tile.y0 > lines * 1.5 * em;
  const isHeaded = (tile: Tile) => tile.depth > 0 && hasRoom(tile, 2.4);
  // Files differ in the middle of their names, so half a name says nothing.
  const fitsName = (tile: Tile) => tile.x1 - tile.x0 > (Math.min(tile.data.name.length, 8) * 0.53 + 0.8) * em;
  const sized = hierarchy(root)
    .sum((node) => (node.children ? 0 : measure.of(node)))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const laidOut = treemap<MapNode>()
    .tile(wideTiles)
    .size([width, height])
    .round(true)
    .paddingInner((tile) => (tile.depth === 0 && (tile.children?.length ?? 0) < 40 ? 4 : 2))
    .paddingOuter((tile) => (tile.depth === 0 ? 0 : isHeaded(tile) ? 3 : 1))
    .paddingTop((tile) => (tile.depth === 0 ? 0 : isHeaded(tile) ? 1.6 * em : 1))(sized);

  const isVisible = (tile: Tile) => tile.x1 - tile.x0 >= 2 && tile.y1 - tile.y0 >= 2;
  const describe = ({ data }: Tile) =>
    `${data.name}: ${measure.format(measure.of(data))}, ${formatCount(data.files ?? 0, "file")}`;
  const box = (tile: Tile, origin?: Tile) => ({
    left: `${tile.x0 - (origin?.x0 ?? 0)}px`,
    top: `${tile.y0 - (origin?.y0 ?? 0)}px`,
    width: `${tile.x1 - tile.x0}px`,
    height: `${tile.y1 - tile.y0}px`,
  });
  const label = (tile: Tile) =>
    (tile.children ? isHeaded(tile) : hasRoom(tile, 1) && fitsName(tile)) && (
      <span class={classes("tile-label", !tile.children && hasRoom(tile, 2) && "tile-label-tall")}>
        <PathName class="mono" name={tile.data.name} />{" "}
        <span class="tile-size">{measure.format(measure.of(tile.data))}</span>
      </span>
    );
  const tileClass = (tile: Tile) => classes("tile", `tile-${tile.data.kind}`, !tile.children && "tile-leaf");

  return (
    <div class="treemap" ref={frame}>
      {laidOut.children?.filter(isVisible).map((outer) => (
        <button
          key={outer.data.path + outer.data.kind}
          type="button"
          class={tileClass(outer)}
          style={box(outer)}
          title={describe(outer)}
          aria-label={describe(outer)}
          aria-disabled={outer.data.kind === "rest"}
          onClick={() => outer.data.kind !== "rest" && onOpen(outer.data)}
        >
          {label(outer)}
          {outer
            .descendants()
            .slice(1)
            .filter(isVisible)
            .map((inner) => (
              <span
                key={inner.data.path + inner.data.kind}
                class={tileClass(inner)}
                style={box(inner, outer)}
                title={describe(inner)}
              >
                {label(inner)}
              </span>
            ))}
        </button>
      ))}
    </div>
  );
}
