import { formatBytes, formatCount } from "../ui";

/** What the map's areas and bars stand for. */
export interface Measure {
  label: string;
  of: (sized: { bytes?: number; rows?: number }) => number;
  format: (amount: number) => string;
}

export const byBytes: Measure = { label: "Bytes", of: ({ bytes = 0 }) => bytes, format: formatBytes };
export const byRows: Measure = {
  label: "Rows",
  of: ({ rows = 0 }) => rows,
  format: (rows) => formatCount(rows, "row"),
};
