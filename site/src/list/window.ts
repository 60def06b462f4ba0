import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../engine/errors";

export interface Page<Item> {
  total: number;
  items: Item[];
}

export interface Source<Item, Loaded extends Page<Item> = Page<Item>> {
  /** When it changes, the rows are loaded again; the old ones show meanwhile. */
  key: string;
  load?: (offset: number, limit: number) => Promise<Loaded>;
  /** The first rows, if they are at hand. */
  seed?: Loaded;
}

interface Held<Loaded> {
  key?: string;
  from: number;
  to: number;
  page?: Loaded;
  error?: string;
}

/** Rows loaded on either side of those in view. */
const margin = 40;

/** Holds the stretch of a long list that is in view. `rangeFor` says which that is, given the list's length. */
export function useWindow<Item, Loaded extends Page<Item>>(
  { key, load, seed }: Source<Item, Loaded>,
  rangeFor: (total: number) => { first: number; last: number },
) {
  const [loaded, setLoaded] = useState<Held<Loaded>>();
  const held = loaded && load ? loaded : { key: seed && key, from: 0, to: seed?.items.length ?? 0, page: seed };
  const total = held.page?.total ?? 0;
  const { first, last } = rangeFor(held.page ? total : margin);
  const covered = held.key === key && held.from <= first && Math.min(last, total) <= held.to;
  const awaited = useRef<{ key: string }>(undefined);

  useLayoutEffect(() => {
    // One request at a time keeps a dragged scroll bar from queueing hundreds.
    if (covered) awaited.current = undefined;
    if (covered || !load || awaited.current?.key === key) return;
    const request = { key };
    awaited.current = request;
    const from = Math.max(first - margin, 0);
    const to = last + margin;
    const settle = (outcome: Pick<Held<Loaded>, "page" | "error">) => {
      if (awaited.current !== request) return;
      awaited.current = undefined;
      setLoaded({ key, from, to, ...outcome });
    };
    load(from, to - from).then(
      (page) => settle({ page }),
      (error) => settle({ error: messageOf(error) }),
    );
  });

  return {
    total,
    page: held.page,
    error: (held as Held<Loaded>).error,
    fresh: held.key === key,
    at: (index: number): Item | undefined => held.page?.items[index - held.from],
    indexOf(test: (item: Item) => boolean): number {
      const index = held.page?.items.findIndex(test) ?? -1;
      return index < 0 ? -1 : index + held.from;
    },
  };
}
