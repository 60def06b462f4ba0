import { download, versioned } from "./download";
import { unpack } from "./packed";

/** The text of a file that the single-file build carries inside the page. */
export function packedAsset(name: string): string | undefined {
  return document.querySelector(`script[data-hivelab-asset="${name}"]`)?.textContent ?? undefined;
}

/** Reads a file of the built site, such as "course.json": on any host or sub-path, in an embed, or in the single file. */
export async function asset(name: string): Promise<Response> {
  const packed = packedAsset(name);
  const response = packed ? unpack(packed) : await download(versioned(new URL(name, import.meta.url)));
  if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status}).`);
  return response;
}
