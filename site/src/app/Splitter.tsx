import { useEffect, useRef, useState } from "preact/hooks";
import { type PaneSize, prefer, preferences } from "./preferences";

interface SplitterProps {
  size: PaneSize;
  label: string;
  axis: "x" | "y";
  /** Which of its two neighbours the size belongs to. */
  sizes: "previous" | "next";
}

const [smallest, largest] = [15, 80];
const keyPercent = 3;

/** The line between two panes. Drag it or use the arrow keys; a double click or Enter puts it back. */
export function Splitter({ size, label, axis, sizes }: SplitterProps) {
  const element = useRef<HTMLHRElement>(null);
  const [percent, setPercent] = useState(50);

  /** The size that puts the line at a position on the screen. */
  function percentAt(position: { x: number; y: number }): number {
    const frame = element.current?.parentElement?.getBoundingClientRect() ?? new DOMRect();
    const share = (position[axis] - frame[axis]) / (axis === "x" ? frame.width : frame.height) || 0;
    return Math.min(Math.max(100 * (sizes === "previous" ? share : 1 - share), smallest), largest);
  }

  const measure = () => percentAt(element.current?.getBoundingClientRect() ?? new DOMRect());
  const resize = (to: number | undefined) => prefer({ sizes: { ...preferences.peek().sizes, [size]: to } });
  useEffect(() => setPercent(Math.round(measure())), [preferences.value]);

  function onKeyDown(event: KeyboardEvent) {
    const direction = (axis === "x" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
    if (event.key === "Enter") resize(undefined);
    if (direction < 0) return;
    event.preventDefault();
    resize(measure() + ((direction === 1) === (sizes === "previous") ? keyPercent : -keyPercent));
  }

  return (
    <hr
      ref={element}
      class={`splitter splitter-${axis}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === "x" ? "vertical" : "horizontal"}
      aria-valuenow={percent}
      onKeyDown={onKeyDown}
      onDblClick={() => resize(undefined)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && resize(percentAt(event))}
    />
  );
}
