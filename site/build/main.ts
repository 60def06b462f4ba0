// Builds the static site.
//
//   --out DIR   where it goes (default dist/site); what DIR held is replaced
//   --embed     also refresh site/built, which the command embeds
//   --engine    only hivelab.js and the engine, without the pages
//   --pages     skip Go, and use the engine that was last compiled for DIR
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compileEngine, pureGo, stamped } from "./engine";
import { licenses } from "./licenses";
import { framePage, indexPage, integrityOf, manifest, singleFileTemplate } from "./pages";
import { compressWithBrotli, type Files, readTree, root, run, siteRoot, writeTree } from "./project";
import { type Bundle, bundle, textOf } from "./scripts";

const { values: flags } = parseArgs({
  options: {
    out: { type: "string" },
    embed: { type: "boolean" },
    engine: { type: "boolean" },
    pages: { type: "boolean" },
  },
});
const out = resolve(flags.out ?? join(root, "dist/site"));
if (existsSync(out) && readdirSync(out).length > 0 && !existsSync(join(out, "hivelab.js"))) {
  throw new Error(`${out} holds something other than a built site, so it is not replaced.`);
}

const scratch = join(out, "..", `.${basename(out)}-engine`);
if (!flags.pages) await compileEngine(scratch);
const files = await readTree(scratch);
const build = hashOf([files, await readTree(join(siteRoot, "src")), await readTree(join(siteRoot, "build"))]);
for (const name of ["hivelab.wasm", "codecs.wasm"]) files.set(name, stamped(file(name), build));
files.set("build.txt", Buffer.from(build));

const worker = add(await bundle("engine/worker/main.ts", build, { entryNames: "hivelab.worker", format: "iife" }));
add(await bundle("engine/index.ts", build, { entryNames: "hivelab" }));
if (!flags.engine) await addPages();
await writeTree(out, files);

async function addPages(): Promise<void> {
  const template = await readFile(join(siteRoot, "index.html"), "utf8");
  const statics = await readTree(join(siteRoot, "public"));
  statics.set("manifest.webmanifest", Buffer.from(manifest));
  for (const [name, content] of statics) files.set(name, content);

  // One file compresses better than many, and a first visit would fetch them all.
  const app = add(await bundle("offline/hosted.ts", build, { entryNames: "app-[hash]" }));
  const early = add(await bundle("early.ts", build, { entryNames: "app-early-[hash]" }));
  files.set("index.html", Buffer.from(indexPage(template, app, early)));

  const inParts = { entryNames: "element-[hash]", chunkNames: "element-[hash]", splitting: true };
  const element = add(await bundle("embed/runtime.tsx", build, inParts));
  const define = { HIVELAB_ELEMENT: JSON.stringify({ script: element.script, style: element.style }) };
  add(await bundle("embed/loader.ts", build, { entryNames: "embed", format: "iife", define }));
  const inline = {
    HIVELAB_RUNTIME: JSON.stringify(`./${element.script}`),
    HIVELAB_STYLE: JSON.stringify(textOf(element, element.style)),
  };
  add(await bundle("embed/module.ts", build, { entryNames: "element", external: ["./element-*"], define: inline }));
  const frame = add(await bundle("embed/frame.ts", build, { entryNames: "frame-[hash]", format: "iife" }));
  files.set("embed.html", Buffer.from(framePage(frame, build)));

  await addServiceWorker(app, early, [...statics.keys()]);
  files.set("licenses.txt", Buffer.from(await licenses()));
  if (flags.embed) await embed(template);
}

async function addServiceWorker(app: Bundle, early: Bundle, statics: string[]): Promise<void> {
  const versioned = (name: string) => `${name}?v=${build}`;
  const hashes = Object.fromEntries([
    ...[...app.files.keys(), early.script].map((name) => [name, integrityOf(file(name))]),
    ...["hivelab.wasm", "hivelab.worker.js", "codecs.wasm", "zones.json", "manual.json"].map((name) => [
      versioned(name),
      integrityOf(file(name)),
    ]),
    // A teacher's pack has another course, and a host may have its own icon.
    ...[versioned("course.json"), ...statics].map((name) => [name, ""]),
  ]);
  const define = {
    HIVELAB_FILES: JSON.stringify({ entry: app.script, hashes }),
    HIVELAB_RELEASE: JSON.stringify(`release:${hashOf([files])}`),
  };
  add(await bundle("offline/service-worker.ts", build, { entryNames: "service-worker", format: "iife", define }));
}

/** The command holds the site gzipped, which is how it serves it and how the single file carries it.
 * It holds the first download in Brotli too. */
async function embed(template: string): Promise<void> {
  const define = { HIVELAB_WORKER: JSON.stringify(textOf(worker, worker.script)) };
  const single = await bundle("offline/single-file.ts", build, { define });
  const all = new Map(files).set(
    "single-file.html",
    Buffer.from(singleFileTemplate(template, single, file("icon.svg"))),
  );
  const firstDownload = [...files].filter(([name]) => /^(hivelab\.wasm|hivelab\.worker\.js|app-.*)$/.test(name));
  const directory = join(siteRoot, "built/gzip");
  await writeTree(directory, all);
  await Promise.all([
    run(
      "go",
      ["run", "-trimpath", "./site/build/gzip", ...[...all.keys()].map((name) => join(directory, name))],
      pureGo,
    ),
    ...firstDownload.map(async ([name, content]) =>
      writeFile(join(directory, `${name}.br`), await compressWithBrotli(content)),
    ),
  ]);
}

function add(made: Bundle): Bundle {
  for (const [name, content] of made.files) files.set(name, content);
  return made;
}

function file(name: string): Buffer {
  const content = files.get(name);
  if (!content) throw new Error(`The site has no ${name}.`);
  return content;
}

function hashOf(trees: Files[]): string {
  const hash = createHash("sha256");
  for (const [name, content] of trees.flatMap((tree) => [...tree])) hash.update(name).update(content);
  return hash.digest("hex").slice(0, 16);
}
