import { useCallback, useRef, useState } from "preact/hooks";

/** Browsers cap an element's height, so a list taller than this scrolls faster than its scroll bar. */
const tallest = 8_000_000;
const overscan = 6;

/** Tracks which rows of a list of equally tall rows are in view. */
export function useViewport() {
  const scroller = useRef<HTMLElement | null>(null);
  const observer = useRef<ResizeObserver>(undefined);
  const [size, setSize] = useState({ row: 28, view: 560, character: 8, width: 800 });
  const [scrollTop, setScrollTop] = useState(0);
  const [scrollLeft, setScrollLeft] = useState(0);

  /** The ref of an element as tall as one row and as wide as one character, in the scrolling element after any heading. */
  const probeRef = useCallback((probe: HTMLElement | null) => {
    observer.current?.disconnect();
    scroller.current = probe?.closest(".list") ?? null;
    const list = scroller.current;
    if (!probe || !list) return;
    observer.current = new ResizeObserver(() => {
      const row = probe.offsetHeight;
      const view = list.clientHeight - (probe.parentElement?.offsetTop ?? 0);
      if (row === 0) return; // hidden
      setSize({ row, view, character: probe.getBoundingClientRect().width, width: list.clientWidth });
      setScrollTop(list.scrollTop);
    });
    observer.current.observe(probe);
    observer.current.observe(list);
  }, []);

  function geometry(total: number) {
    const { row, view } = size;
    const height = Math.min(total * row, tallest);
    const speed = height > view ? (total * row - view) / (height - view) : 1;
    const top = Math.max(Math.min(scrollTop, height - view), 0);
    const position = top * speed;
    const first = Math.max(Math.floor(position / row) - overscan, 0);
    // At least a screenful, so that a list which grows with its rows is whole at its first paint.
    const last = Math.min(Math.ceil((position + Math.max(view, 20 * row)) / row) + overscan, total);
    return { first, last, height, speed, position, shift: top - position + first * row };
  }

  function moveTo(wanted: number, total: number): void {
    const { speed, position } = geometry(total);
    if (!scroller.current || wanted === position) return;
    scroller.current.scrollTop = wanted > position ? Math.ceil(wanted / speed) : Math.floor(wanted / speed);
    setScrollTop(scroller.current.scrollTop);
  }

  return {
    probeRef,
    geometry,
    rowsInView: Math.max(Math.floor(size.view / size.row), 1),
    charactersInView: { from: scrollLeft / size.character, to: (scrollLeft + size.width) / size.character },
    onScroll(): void {
      setScrollTop(scroller.current?.scrollTop ?? 0);
      setScrollLeft(scroller.current?.scrollLeft ?? 0);
    },
    isInView(index: number, total: number): boolean {
      const offset = index * size.row - geometry(total).position;
      return offset >= 0 && offset + size.row <= size.view;
    },
    /** Scrolls as little as shows the row, with `context` rows around it. */
    scrollTo(index: number, total: number, context = 0): void {
      const atTop = (index - context) * size.row;
      const atBottom = (index + 1 + context) * size.row - size.view;
      moveTo(Math.min(Math.max(geometry(total).position, atBottom), atTop), total);
    },
    scrollToTop: (index: number, total: number) => moveTo(index * size.row, total),
  };
}
