import { build } from "./messages";

/** The query keeps a cache from answering with the file of another release. */
export function versioned(url: URL): string {
  url.searchParams.set("v", build);
  return url.href;
}

/** By address, the responses that early.ts has asked for, and nothing for those that are taken. It is another bundle. */
function begun(): Map<string, Promise<Response> | undefined> {
  const shared = globalThis as { hivelabDownloads?: ReturnType<typeof begun> };
  shared.hivelabDownloads ??= new Map();
  return shared.hivelabDownloads;
}

/** Starts a download for `download` to take over, unless that has been called already. */
export async function downloadAhead(url: string): Promise<Response | undefined> {
  if (!begun().has(url)) begun().set(url, fetch(url));
  return begun().get(url);
}

export function download(url: string): Promise<Response> {
  const response = begun().get(url) ?? fetch(url);
  begun().set(url, undefined);
  return response;
}
