// Reads what an author wrote in and on a <hive-lab>. docs/embedding.md is the reference.
import type { Disk, HiveVersion } from "../protocol";
import { linkText } from "../share/address";

export interface DataFile {
  disk: Disk;
  path: string;
  source: { text: string } | { url: string };
}

export interface Markup {
  script?: string;
  setup: string[];
  files: DataFile[];
  /** A script that reaches the goal of a checked task. */
  solution?: string;
  lesson?: string;
  link?: string;
  warehouse?: string;
  /** The ids of the blocks to run first. If absent, all earlier blocks of the warehouse. */
  needs?: string[];
  hive?: HiveVersion;
  exact: boolean;
  samples: boolean;
  readOnly: boolean;
  autorun: boolean;
  panes: Set<string>;
}

const supporting = "[data-file], [data-setup], [data-solution]";

/** `defaults` are the script tag's `data-` attributes. */
export function readMarkup(element: Element, defaults: DOMStringMap): Markup {
  const own = (name: string) => element.getAttribute(name) ?? undefined;
  const setting = (name: string) => own(name) ?? defaults[name];
  const flag = (name: string) => (setting(name) ?? "false") !== "false";
  const all = (selector: string) => [...element.querySelectorAll<HTMLElement>(selector)];
  // Some generators put line numbers in a <pre> of their own, before the code.
  const code = all("pre").findLast((pre) => !pre.closest(supporting));
  const [solution] = all("[data-solution]");
  const link = own("link");
  return {
    script: code && textOf(code),
    setup: all("[data-setup]").map(textOf),
    files: all("[data-file]").map(dataFile),
    solution: solution && textOf(solution),
    lesson: own("lesson"),
    link: link && linkText(link),
    warehouse: element.hasAttribute("lesson") ? undefined : setting("warehouse") || undefined,
    needs: own("needs")?.split(/\s+/).filter(Boolean),
    hive: setting("hive") as HiveVersion | undefined, // the engine refuses any other by name
    exact: flag("exact"),
    samples: flag("samples"),
    readOnly: flag("readonly"),
    autorun: flag("autorun"),
    panes: new Set((setting("panes") ?? "editor results tree").split(/[\s,]+/)),
  };
}

function dataFile(element: HTMLElement): DataFile {
  const address = element.getAttribute("href") ?? element.dataset.src;
  return {
    disk: element.dataset.disk === "hdfs" ? "hdfs" : "local",
    path: element.dataset.file ?? "",
    source: address ? { url: new URL(address, element.baseURI).href } : { text: `${textOf(element)}\n` },
  };
}

const decorations = "button, .lineno, .linenos, .ln, .lnt, .line-number, [aria-hidden=true]";

/** An element's text as its author typed it: without a highlighter's extras or the indentation of the HTML around it. */
function textOf(element: Element): string {
  const copy = (element instanceof HTMLTemplateElement ? element.content : element).cloneNode(true) as Element;
  for (const decoration of copy.querySelectorAll(decorations)) decoration.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  const lines = (copy.textContent ?? "")
    .replace(/^ *\n/, "")
    .replace(/\n[ \t]*$/, "")
    .split("\n");
  // Only spaces: a leading tab may be a data file's empty first field.
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/[^ ]/));
  const indent = indents.reduce((least, each) => Math.min(least, each), indents[0] ?? 0);
  return lines.map((line) => line.slice(indent)).join("\n");
}
