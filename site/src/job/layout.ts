import type { Diagram, DiagramGroup, DiagramLink, DiagramNode } from "../protocol";
import { type Column, linesOf, type Measure, needsOf, partsOf, phoneRoom, placeColumns } from "./columns";

/** Everything here is in pixels at the usual size of text. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PlacedNode extends Box {
  id: number;
  node: DiagramNode;
  group: DiagramGroup;
  /** A path that is too long for one line has its directory above its name. */
  folded: boolean;
  /** Where the count of rows has room. */
  count?: "beneath" | "beside";
}

export interface Ribbon {
  link: DiagramLink;
  /** The middle of each end. */
  from: { x: number; y: number };
  to: { x: number; y: number };
  thickness: number;
}

export interface Layout {
  width: number;
  height: number;
  headings: (Box & { group: DiagramGroup; index: number; gap: number })[];
  nodes: PlacedNode[];
  ribbons: Ribbon[];
}

export interface Room {
  width: number;
  height: number;
  measure: Measure;
}

const margin = 8;
const titleHeight = 20;
const lineHeight = 13.5;
const mostCaptionLines = 3;
const leastNodeGap = 2;
const mostNodeGap = 16;
const groupGap = 9;
const leastHeight = 20;
const manyNodes = 10;
const slimHeight = 15;
const mostHeight = 132;
/** Where each column has one node there is nothing to compare, and a slim line reads better. */
const chainHeight = 56;
const thinnest = 1;
/** Ribbons need this much room to differ, even where the nodes alone fill the pane. */
const leastSpare = 48;

/** Gives every row the same thickness, as great as lets the fullest column fit. */
export function layOut(diagram: Diagram, room: Room): Layout {
  const ids = columnsOf(diagram);
  const places = placeColumns(diagram, ids, room.width - 2 * margin, room.measure);
  const columns = places.map((place, index) =>
    (ids[index] ?? []).flatMap((group) => stackOf(diagram, group, place, room)),
  );
  const loads = diagram.nodes.map((node, id) => Math.max(node.rows, ...Object.values(rowsAt(diagram, id))));
  const heightOf = ({ id, height }: PlacedNode, scale: number) => Math.max(height, (loads[id] ?? 0) * scale);
  const columnHeight = (stacks: Stack[], scale: number, gap = leastNodeGap) =>
    stacks.reduce((sum, { heading }) => sum + heading.height + groupGap - gap, -groupGap) +
    stacks.flatMap(({ nodes }) => nodes).reduce((sum, node) => sum + heightOf(node, scale) + gap, 0);

  // A column with too many nodes for the pane runs on below it, and leaves the others in view.
  const allowed = (stacks: Stack[]) => Math.max(room.height - 2 * margin, columnHeight(stacks, 0) + leastSpare);
  const greatest = diagram.nodes.length === columns.length ? chainHeight : Math.max(mostHeight, room.height / 2);
  let scale = greatest / Math.max(...loads, 1);
  while (columns.some((stacks) => columnHeight(stacks, scale) > allowed(stacks))) scale *= 0.96;

  // Nodes stand as far apart as their column has room for, so that the ribbons between them part.
  const gaps = columns.map((stacks) => {
    const between = stacks.reduce((sum, { nodes }) => sum + nodes.length - 1, 0);
    const spare = Math.max(room.height - 2 * margin - columnHeight(stacks, scale), 0) / Math.max(between, 1);
    return Math.min(leastNodeGap + spare, between > 8 ? 6 : mostNodeGap);
  });
  const heights = columns.map((stacks, index) => columnHeight(stacks, scale, gaps[index]));
  const width = Math.max(...places.map((place) => place.x + place.width)) + 2 * margin;
  const layout: Layout = { width, height: Math.max(...heights) + 2 * margin, headings: [], nodes: [], ribbons: [] };

  columns.forEach((stacks, column) => {
    const gap = gaps[column] ?? 0;
    let y = Math.max((Math.min(layout.height, room.height) - (heights[column] ?? 0)) / 2, margin);
    for (const { heading, nodes } of stacks) {
      layout.headings.push({ ...heading, y });
      y += heading.height;
      const sized = nodes.map((node) => ({ ...node, height: heightOf(node, scale) }));
      for (const node of sized) {
        layout.nodes[node.id] = { ...node, y, count: placeOfCount(node, sized) };
        y += node.height + gap;
      }
      y += groupGap - gap;
    }
  });
  alignFirstColumn(layout, diagram.links);
  layout.ribbons = ribbonsOf(diagram.links, layout.nodes, scale);
  return layout;
}

interface Stack {
  heading: Layout["headings"][number];
  nodes: PlacedNode[];
}

/** The boxes of one group, as low as their words allow, and not yet one above the other. */
function stackOf(diagram: Diagram, ids: number[], column: Column, { width, measure }: Room): Stack[] {
  const index = diagram.nodes[ids[0] ?? -1]?.group ?? -1;
  const group = diagram.groups[index];
  if (!group) return [];
  const corner = { x: margin + column.x, y: 0 };
  const own = ids.flatMap((id) => diagram.nodes[id] ?? []);
  const needs = own.map((node) => needsOf(node, group, measure));
  // A phone has no width to spare, but scrolls down with ease.
  const isRoomy = needs.every(({ counted }) => counted <= column.width + 0.5);
  const count = isRoomy ? "beside" : own.length <= manyNodes && width < phoneRoom ? "beneath" : undefined;
  const folds = needs.some(({ whole }) => whole > column.width + 0.5);
  const nodes = own.map((node, place): PlacedNode => {
    const folded = folds && partsOf(node)[0] !== "";
    const keyLines = Math.ceil((needs[place]?.keyed ?? 0) / (column.width + 0.5));
    const moreLines = Number(folded) + keyLines + Number(keyLines > 0 || count === "beneath");
    const height = (own.length > manyNodes ? slimHeight : leastHeight) + lineHeight * moreLines;
    return { ...corner, width: column.width, height, id: ids[place] ?? 0, node, group, folded, count };
  });
  const lines = Math.min(linesOf(group.caption, column.headingWidth, measure), mostCaptionLines);
  const size = { width: column.headingWidth, height: titleHeight + lines * lineHeight };
  return [{ heading: { ...corner, ...size, group, index, gap: column.gap }, nodes }];
}

/** The nodes of a group look alike, unless one is far taller or would otherwise show no count. */
function placeOfCount(node: PlacedNode, all: PlacedNode[]): PlacedNode["count"] {
  const hasLines = ({ height, folded }: PlacedNode, more: number) =>
    height >= leastHeight + lineHeight * (more + Number(folded)) - 1;
  const tall = hasLines(node, node.count ? 3 : 1) || all.every((each) => hasLines(each, 1));
  return node.node.hotKey || tall ? "beneath" : node.count;
}

/** Moves the first column level with what it feeds. */
function alignFirstColumn({ nodes, headings, height }: Layout, links: DiagramLink[]): void {
  const middle = (id: number) => (nodes[id]?.y ?? 0) + (nodes[id]?.height ?? 0) / 2;
  const leaving = links.filter(({ from }) => nodes[from]?.x === margin);
  const boxes = [...headings, ...nodes].filter(({ x }) => x === margin);
  const wanted = leaving.reduce((sum, { from, to }) => sum + middle(to) - middle(from), 0) / (leaving.length || 1);
  const above = Math.min(...boxes.map(({ y }) => y)) - margin;
  const below = height - margin - Math.max(...boxes.map((box) => box.y + box.height));
  for (const box of boxes) box.y += clamp(wanted, -above, Math.max(below, 0));
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The copies of a small side all leave from one place, so they count once there. */
function isCopy({ edge }: DiagramLink): boolean {
  return edge === "broadcast" || edge === "pairing";
}

/** The rows that enter a node and that leave it. A run of tasks gets a copy for each, but is drawn with one. */
function rowsAt({ links }: Diagram, id: number) {
  const rows = { entering: 0, leaving: 0, copied: 0 };
  for (const link of links) {
    if (link.to === id) rows.entering += link.rows;
    if (link.from === id && isCopy(link)) rows.copied = Math.max(rows.copied, link.rows);
    else if (link.from === id) rows.leaving += link.rows;
  }
  return rows;
}

/**
 * The nodes of each group of each column. So that paired buckets do not cross, tasks that share a small bucket lie together,
 * and files lie beside their tasks.
 */
function columnsOf({ groups, nodes, links }: Diagram): number[][][] {
  const paired = (id?: number) => links.find(({ to, edge }) => to === id && edge === "pairing")?.from ?? 0;
  const placeOfTask = (id: number) => paired(id) * nodes.length + id;
  const places = {
    read: (id: number) => Math.min(...links.filter(({ from }) => from === id).map(({ to }) => placeOfTask(to)), 1e9),
    tasks: placeOfTask,
    written: (id: number) => paired(links.find(({ to }) => to === id)?.from),
    answer: () => 0,
  };
  const columns: number[][][] = [];
  groups.forEach((group, index) => {
    const ids = nodes.flatMap((node, id) => (node.group === index ? [id] : []));
    ids.sort((a, b) => places[group.kind](a) - places[group.kind](b));
    columns[group.column] = [...(columns[group.column] ?? []), ids];
  });
  return columns.filter(Boolean);
}

function ribbonsOf(links: DiagramLink[], nodes: PlacedNode[], scale: number): Ribbon[] {
  const ribbons = links.map((link) => ({
    link,
    from: { x: 0, y: 0 },
    to: { x: 0, y: 0 },
    thickness: Math.max(link.rows * scale, thinnest),
  }));
  for (const node of nodes) {
    for (const [end, other, x] of [
      ["from", "to", node.x + node.width],
      ["to", "from", node.x],
    ] as const) {
      const own = ribbons.filter(({ link }) => link[end] === node.id);
      own.sort((a, b) => (nodes[a.link[other]]?.y ?? 0) - (nodes[b.link[other]]?.y ?? 0));
      const step = ({ link }: Ribbon) => (end === "from" && isCopy(link) ? 0 : link.rows * scale);
      let y = node.y + (node.height - own.reduce((sum, ribbon) => sum + step(ribbon), 0)) / 2;
      for (const ribbon of own) {
        ribbon[end] = { x, y: y + step(ribbon) / 2 };
        y += step(ribbon);
      }
    }
  }
  return ribbons;
}

function curve(from: Ribbon["from"], to: Ribbon["to"], shift: number): string {
  const middle = (from.x + to.x) / 2;
  return `${from.x},${from.y + shift} C${middle},${from.y + shift} ${middle},${to.y + shift} ${to.x},${to.y + shift}`;
}

/** Each end reaches under its node, so that no notch shows at a round corner. */
export function outline({ from, to, thickness }: Ribbon): string {
  const half = thickness / 2;
  return `M${curve(from, to, -half)} h3 v${thickness} L${curve(to, from, half)} h-3 v${-thickness} Z`;
}

/** One line along the middle of ribbons that follow one another. */
export function middleLine(ribbons: Ribbon[]): string {
  const inOrder = ribbons.toSorted((a, b) => a.from.x - b.from.x);
  return `M${inOrder.map(({ from, to }) => curve(from, to, 0)).join(" L")}`;
}
