/** Where an arrow, Home or End key leads in a ring of `count` items; undefined for any other key. */
function ringTarget(key: string, index: number, count: number, axis: "row" | "column"): number | undefined {
  const [back, forward] = axis === "row" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  if (key === back) return (Math.max(index, 0) + count - 1) % count;
  if (key === forward) return (index + 1) % count;
  if (key === "Home") return 0;
  if (key === "End") return count - 1;
  return undefined;
}

/** Moves the focus among the container's `selector` elements for a key press, and returns the one now focused. */
export function roveFocus(event: KeyboardEvent, selector: string, axis: "row" | "column"): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(selector)];
  const target = ringTarget(event.key, items.indexOf(event.target as HTMLElement), items.length, axis);
  if (target === undefined) return undefined;
  event.preventDefault();
  items[target]?.focus();
  return items[target];
}

export const modifierKey = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
