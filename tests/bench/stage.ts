// The browser that the benchmark runs in, and the server behind it.
import { mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { build } from "esbuild";
import { launchOptions } from "../browser/support/chromium";
import { repositoryRoot, serve, siteDirectory } from "../browser/support/server";
import { profile } from "./profile";

export const modules = join(repositoryRoot, "site/node_modules");
export const duckdbDirectory = join(modules, "@duckdb/duckdb-wasm/dist");

export interface Stage {
  browser: Browser;
  /** Runs work in a page with a profile of its own, so with nothing cached. */
  visit<Value>(work: (page: Page) => Promise<Value>, path?: string): Promise<Value>;
  close(): Promise<void>;
}

export async function openStage(profiling: boolean): Promise<Stage> {
  const directory = await mkdtemp(join(tmpdir(), "hivelab-bench-"));
  await symlink(siteDirectory, join(directory, "site"), "junction");
  await symlink(duckdbDirectory, join(directory, "duckdb"), "junction");
  await symlink(join(repositoryRoot, ".cache"), join(directory, "cache"), "junction");
  await writeFile(join(directory, "index.html"), '<!doctype html><script type="module" src="main.js"></script>');
  await build({
    entryPoints: [join(__dirname, "page/main.ts")],
    outdir: directory,
    bundle: true,
    format: "esm",
    nodePaths: [modules],
    tsconfigRaw: {},
  });
  const server = await serve(directory);
  const browser = await chromium.launch(launchOptions());
  return {
    browser,
    async visit(work, path = "") {
      const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
      try {
        await untilIdle(browser);
        await page.goto(server.url + path);
        return await (profiling ? profile(browser, page, work) : work(page));
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      await server.close();
      await rm(directory, { recursive: true });
    },
  };
}

/** A new window spends about a second of one core on Chromium's own pages, which would be timed as the engine's. */
async function untilIdle(browser: Browser): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const busySeconds = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  for (let turn = 0; turn < 25; turn++) {
    const before = await busySeconds();
    await setTimeout(200);
    if (Math.abs((await busySeconds()) - before) < 0.03) break;
  }
  await session.detach();
}

/** The size of the engine's wasm memory, which never shrinks and so is also its peak. */
export async function engineMemory(page: Page): Promise<number> {
  const worker = page.workers().findLast((each) => each.url().includes("hivelab.worker"));
  if (!worker) throw new Error("The engine is not running.");
  return worker.evaluate<number>("context.host.memoryBytes()");
}
