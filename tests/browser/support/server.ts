import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import sirv from "sirv";

export const repositoryRoot = resolve(__dirname, "../../..");

/** The built site under test. */
export const siteDirectory = resolve(process.env.HIVELAB_SITE ?? resolve(repositoryRoot, "dist/site"));

export interface Server {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a directory as a plain static host would: on a free port, under a sub-path, with no special headers. */
export async function serve(directory: string, subPath = "/some/sub-path/"): Promise<Server> {
  const files = sirv(directory, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(subPath)) return response.writeHead(404).end();
    request.url = request.url.slice(subPath.length - 1);
    return files(request, response);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`,
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}
