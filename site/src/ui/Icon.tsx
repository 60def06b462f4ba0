const drawings = {
  play: "M4.5 3v10l8.5-5z",
  stop: "M4.5 4.5h7v7h-7z",
  step: "M3.5 3.5v9l6.5-4.5zM12.5 3.5v9",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
  reset: "M2.5 2.5V6H6M2.9 6a5.5 5.5 0 1 1-.2 3.5",
  close: "m4 4 8 8M12 4l-8 8",
  check: "m3 8.5 3.2 3.2L13 4.5",
  plus: "M8 3v10M3 8h10",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  up: "m4.5 9.5 3.5-3.5 3.5 3.5",
  right: "m6.5 4.5 3.5 3.5-3.5 3.5",
  left: "m9.5 4.5-3.5 3.5 3.5 3.5",
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  more: "M3 7.6v.8M8 7.6v.8M13 7.6v.8M3.4 8h-.8M8.4 8h-.8M13.4 8h-.8",
  search: "M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9zM10.5 10.5l3 3",
  copy: "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
  edit: "m10.5 2.5 3 3-8 8h-3v-3zM9 4l3 3",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9",
  upload: "M8 10V2.5M5 5.5l3-3 3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5V10M5 7l3 3 3-3M2.5 10.5v3h11v-3",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  code: "m5.5 4.5-3.5 3.5 3.5 3.5M10.5 4.5l3.5 3.5-3.5 3.5",
  folder: "M2 3.5h4l1.5 2H14v7H2z",
  file: "M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5",
  bucket: "M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5M6 8.5h4M6 11h4",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  database: "M3 4c0-2.6 10-2.6 10 0S3 6.6 3 4v8c0 2.6 10 2.6 10 0V4M3 8c0 2.6 10 2.6 10 0",
  book: "M8 4.5C7 3 4.5 3 2 3v9c2.5 0 5 0 6 1.5C9 12 11.5 12 14 12V3c-2.5 0-5 0-6 1.5v9",
  bulb: "M6 11.5c0-2-2-2.5-2-5.5a4 4 0 0 1 8 0c0 3-2 3.5-2 5.5zM6.5 14h3",
  info: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 7.5V11M8 5.2v.1",
  warning: "M8 2.2 14.2 13.3H1.8zM8 6.5v3M8 11.3v.1",
  error: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM6 6l4 4M10 6l-4 4",
  wand: "m2.5 13.5 7-7M11.5 2v2M11.5 7.5V9M14 5.5h-1M8.5 3.5l.5.5",
  columns: "M2 3h12v10H2zM8 3v10",
  sliders: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
  screen: "M2 3h12v8H2zM8 11v2.5M5.5 13.5h5",
  eye: "M1.5 8C4.5 2.5 11.5 2.5 14.5 8c-3 5.5-10 5.5-13 0zM8 9.7a1.7 1.7 0 1 0 0-3.4 1.7 1.7 0 0 0 0 3.4z",
  keyboard: "M1.5 4h13v8h-13zM4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1M5.5 9.5h5",
  print: "M4.5 5.5v-3h7v3M4.5 11.5H2v-6h12v6h-2.5M4.5 9.5h7v4h-7z",
  enlarge: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9",
  map: "M2 2.5h12v11H2zM8.5 2.5v11M8.5 8.5H14",
  theme:
    "M8 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  blank: "",
};

export type IconName = keyof typeof drawings;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={drawings[name]} />
    </svg>
  );
}
