import { versioned } from "./engine";

/** The single file carries the site's files as gzipped base64 in `<script data-asset="name">`. */
export function inlineAsset(name: string): Response | undefined {
  const text = document.querySelector(`script[data-asset="${name}"]`)?.textContent;
  if (!text) return undefined;
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** Reads a file of the built site, such as "course.json": on any host or sub-path, in an embed, or in the single file. */
export async function asset(name: string): Promise<Response> {
  const response = inlineAsset(name) ?? (await fetch(versioned(new URL(name, import.meta.url))));
  if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status}).`);
  return response;
}
