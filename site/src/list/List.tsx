import type { ComponentChild, ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import { classes } from "../ui";
import "./list.css";
import { useViewport } from "./viewport";
import { type Page, type Source, useWindow } from "./window";

export type { Page, Source };

/** The state of a list that draws and loads only the rows in view. One row is active, and arrow keys move it. */
export function useList<Item, Loaded extends Page<Item> = Page<Item>>(source: Source<Item, Loaded>) {
  const viewport = useViewport();
  const window = useWindow<Item, Loaded>(source, viewport.geometry);
  const [wanted, setActive] = useState(0);
  const id = useId();
  return {
    ...window,
    viewport,
    active: Math.min(wanted, window.total - 1),
    setActive,
    rowId: (index: number) => `${id}-${index}`,
    moveTo(index: number): void {
      const target = Math.max(Math.min(index, window.total - 1), 0);
      setActive(target);
      viewport.scrollTo(target, window.total);
    },
  };
}

export type ListState<Item> = Omit<ReturnType<typeof useList<Item>>, "page">;

interface ListProps<Item> extends Omit<ComponentProps<"div">, "role" | "children" | "class" | "list"> {
  list: ListState<Item>;
  role: "tree" | "grid" | "listbox";
  class?: string;
  heading?: ComponentChild;
  /** Sees each key first, and prevents its default to claim it. */
  onKey?: (event: KeyboardEvent) => void;
  /** `attributes` belong on the row's element. */
  children: (item: Item, index: number, attributes: { id: string; "data-active"?: true }) => ComponentChild;
}

export function List<Item>({ list, heading, onKey, children, class: extra, ...rest }: ListProps<Item>) {
  const { viewport, total, active } = list;
  const { first, last, height, shift } = viewport.geometry(total);

  function onKeyDown(event: KeyboardEvent) {
    onKey?.(event);
    const page = viewport.rowsInView;
    const moves: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -total,
      End: total,
    };
    const move = moves[event.key];
    if (move === undefined || event.defaultPrevented || event.altKey) return;
    event.preventDefault();
    list.moveTo(active + move);
  }

  const rows = Array.from({ length: last - first }, (_, offset) => {
    const index = first + offset;
    const item = list.at(index);
    if (item === undefined) return <div key={index} class="list-row list-waiting" aria-hidden="true" />;
    return children(item, index, { id: list.rowId(index), "data-active": index === active || undefined });
  });
  const activeIsDrawn = active >= first && active < last && list.at(active) !== undefined;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useAriaPropsSupportedByRole: the role is among the props
    <div
      {...rest}
      class={classes("list", extra)}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: as above
      tabIndex={0}
      aria-activedescendant={activeIsDrawn ? list.rowId(active) : undefined}
      onScroll={viewport.onScroll}
      onKeyDown={onKeyDown}
    >
      {heading}
      <div class="list-body" style={{ height: `${height}px` }}>
        <div class="list-probe" ref={viewport.probeRef} />
        <div style={{ transform: `translateY(${shift}px)` }}>{rows}</div>
      </div>
    </div>
  );
}
