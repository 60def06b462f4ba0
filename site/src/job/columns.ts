import type { Diagram, DiagramGroup, DiagramNode, EdgeKind } from "../protocol";
import { formatCount, formatNumber } from "../ui";

/** The sizes of text in job.css, in pixels at the usual size. */
const fonts = { title: "650 12.6px", caption: "11.1px", label: "11.2px", path: "10.5px" };
export type Measure = (text: string, font: keyof typeof fonts) => number;

/** Measures text in the typefaces that an element has. */
export function measurerFor(element: Element): Measure {
  const style = getComputedStyle(element);
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  return (text, font) => {
    context.font = `${fonts[font]} ${font === "path" ? style.getPropertyValue("--mono") : style.fontFamily}`;
    return Math.ceil(context.measureText(text).width) + 1;
  };
}

export interface Column {
  x: number;
  width: number;
  /** The room for ribbons on its left. */
  gap: number;
  /** Headings may reach into the gap on the right, but not as far as the name of the next edge. */
  headingWidth: number;
}

const padding = 12;
const widestNode = 190;
const leastGap = 18;
/** The gaps that have room for the name of an edge. */
const namedGaps: Partial<Record<EdgeKind, number>> = { shuffle: 56, files: 60, broadcast: 66, "by-bucket": 70 };
const easyGap = 84;
const mostGap = 220;
export const phoneRoom = 480;

/** A file's label as its directory, if it shows one, and its name. */
export function partsOf({ table, label }: DiagramNode): [string, string] {
  const cut = label.lastIndexOf("/") + 1;
  return [(table ? `${table}/` : "") + label.slice(0, cut), label.slice(cut)];
}

/** How wide a node must be for its label on two lines, for that on one, and for its rows beside that. */
export function needsOf(node: DiagramNode, { kind }: DiagramGroup, measure: Measure) {
  const parts = partsOf(node).map((part) => measure(part, kind === "read" || kind === "written" ? "path" : "label"));
  const beneath = measure(formatCount(node.rows, "row"), "label");
  const label = total(parts);
  return {
    folded: Math.max(...parts, beneath) + padding,
    whole: Math.max(label, beneath) + padding,
    counted: label + measure(formatNumber(node.rows), "label") + padding + 6,
    keyed: node.hotKey ? measure(`▲ ${node.hotKey}`, "path") + padding : 0,
  };
}

/** How many lines a caption takes. */
export function linesOf(caption: string, width: number, measure: Measure): number {
  let lines = 1;
  let line = "";
  for (const word of caption.split(" ")) {
    const fits = !line || measure(line + word, "caption") <= width;
    lines += fits ? 0 : 1;
    line = `${fits ? line : ""}${word} `;
  }
  return lines;
}

/**
 * Gives each column the width that its words need, and ribbons the rest. Paths fold before anything is cut,
 * and a picture that must scroll even so takes the room that it needs.
 */
export function placeColumns(diagram: Diagram, columns: number[][][], room: number, measure: Measure): Column[] {
  const needs = columns.map((groups) => columnNeeds(diagram, groups.flat(), measure));
  const leastGaps = needs.map(({ named }, index) => index && Math.max(named, leastGap));
  const fitting = [needs.map(({ whole }) => whole), needs.map(({ folded }) => folded)].find(
    (widths) => total(widths) + total(leastGaps) <= room,
  );
  const widths =
    fitting ?? needs.map(({ folded, whole, counted }) => (room < phoneRoom ? folded : Math.max(whole, counted)));
  const gaps = leastGaps.map((gap) => (fitting || !gap ? gap : gap + 14));
  const grow = (sizes: number[], wanted: (index: number) => number, share = 1) => {
    const lacking = sizes.map((size, index) => Math.max(wanted(index) - size, 0));
    const part = Math.min((share * Math.max(room - total(widths) - total(gaps), 0)) / (total(lacking) || 1), 1);
    for (const [index, lack] of lacking.entries()) sizes[index] = (sizes[index] ?? 0) + lack * part;
  };
  grow(gaps, (index) => index && easyGap, 0.4);
  grow(widths, (index) => needs[index]?.counted ?? 0);
  grow(gaps, (index) => index && easyGap);
  grow(widths, (index) => needs[index]?.easy ?? 0, 0.5);
  grow(gaps, (index) => index && mostGap);

  return widths.map((width, index) => {
    const next = gaps[index + 1] ?? 0;
    const named = needs[index + 1]?.named;
    const reach = named ? (next - named) / 2 : Math.max(next - 8, 0);
    const x = total(widths.slice(0, index)) + total(gaps.slice(0, index + 1));
    return { x, width, gap: gaps[index] ?? 0, headingWidth: width + reach };
  });
}

function columnNeeds({ nodes, groups, links }: Diagram, ids: number[], measure: Measure) {
  const needs = ids.flatMap((id) => {
    const node = nodes[id];
    const group = node && groups[node.group];
    if (!group) return [];
    const words = group.caption.split(" ").map((word) => measure(word, "caption"));
    const heading = Math.max(measure(group.title, "title"), ...words);
    return [{ ...needsOf(node, group, measure), heading, caption: measure(group.caption, "caption") }];
  });
  const most = (...kinds: (keyof (typeof needs)[number])[]) =>
    Math.min(Math.max(...needs.flatMap((need) => kinds.map((kind) => need[kind]))), widestNode);
  return {
    folded: most("heading", "folded"),
    whole: most("heading", "whole"),
    counted: most("counted", "keyed"),
    easy: Math.max(most("caption"), 104),
    named: Math.max(0, ...links.map(({ to, edge }) => (edge && ids.includes(to) && namedGaps[edge]) || 0)),
  };
}

function total(numbers: number[]): number {
  return numbers.reduce((sum, each) => sum + each, 0);
}
