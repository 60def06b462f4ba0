import { useEffect, useRef } from "preact/hooks";
import type { ScriptStore } from "../store";
import "./tree.css";

const mostFlights = 12;
const flightMilliseconds = 650;
const staggerMilliseconds = 70;
/** Long enough for the tree to have scrolled to the change. */
const takeOffMilliseconds = 120;

/** After a write, flies each row that is in view from the results to its file, or to the nearest parent in view. */
export function Flights({ script }: { script: ScriptStore }) {
  const sky = useRef<HTMLDivElement>(null);
  const shown = script.shown.value;
  useEffect(() => {
    const isCurrent = shown?.step !== undefined && shown.step === script.lab.status.peek()?.step;
    if (!isCurrent || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const timer = setTimeout(() => sky.current && launch(sky.current), takeOffMilliseconds);
    return () => {
      clearTimeout(timer);
      sky.current?.replaceChildren();
    };
  }, [shown]);
  return <div ref={sky} aria-hidden="true" />;
}

function launch(sky: HTMLElement): void {
  const inView = (selector: string) =>
    [...(sky.closest(".hivelab")?.querySelectorAll<HTMLElement>(selector) ?? [])].filter(isInView);
  const nodes = inView("[role=treeitem]");
  for (const [order, row] of inView("[data-goes-to]").slice(0, mostFlights).entries()) {
    const node = nodes.findLast(({ dataset }) => `${row.dataset.goesTo}/`.startsWith(`${dataset.path}/`));
    if (node) fly(sky, row, node, order * staggerMilliseconds);
  }
}

function isInView(element: HTMLElement): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  const frame = element.closest(".list, .scroll")?.getBoundingClientRect();
  return height > 0 && frame !== undefined && top >= frame.top - 1 && bottom <= frame.bottom + 1;
}

function fly(sky: HTMLElement, row: HTMLElement, node: HTMLElement, delay: number): void {
  const from = row.getBoundingClientRect();
  const to = (node.querySelector(".node-keys") ?? node).getBoundingClientRect();
  const label = row.dataset.label ?? "";
  const chip = Object.assign(document.createElement("span"), { className: "flight mono clipped", textContent: label });
  sky.append(chip);
  const start = `translate(${from.left + 12}px, ${from.top + 3}px)`;
  const end = `translate(${to.left}px, ${to.top - 1}px)`;
  const flight = chip.animate(
    [
      { transform: start, opacity: 0 },
      { transform: start, opacity: 1, offset: 0.12, easing: "cubic-bezier(0.5, 0, 0.2, 1)" },
      { transform: end, opacity: 1, offset: 0.85 },
      { transform: `${end} scale(0.6)`, opacity: 0 },
    ],
    { duration: flightMilliseconds, delay },
  );
  flight.onfinish = () => {
    chip.remove();
    node.animate([{ backgroundColor: "var(--accent-line)", offset: 0 }], { duration: 450 });
  };
}
