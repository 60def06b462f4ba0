// The files that Go makes: the engine, its two on-demand parts, and the course.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { goRoot, run } from "./project";

/** net/http is linked for its types alone; this tag is its own switch for leaving out HTTP/2. */
const wasmTags = "nethttpomithttp2";
export const wasmTarget = { GOOS: "js", GOARCH: "wasm" };
/** Without cgo a binary runs on any release of its system. Every native build agrees, so they share compiled packages. */
export const pureGo = { CGO_ENABLED: "0" };

/** Keeps its outputs in `scratch`, so that Go links only what has changed. */
export async function compileEngine(scratch: string): Promise<void> {
  const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w", `-tags=${wasmTags}`];
  await run("go", ["build", ...flags, "-o", join(scratch, "hivelab.wasm"), "./wasm"], wasmTarget);
  await run("go", ["build", ...flags, "-o", join(scratch, "codecs.wasm"), "./wasm/codecs"], wasmTarget);
  await writeFile(join(scratch, "course.json"), await run("go", ["run", "-trimpath", "./site/build/course"], pureGo));
  await writeFile(join(scratch, "zones.json"), await timeZones());
}

/** The toolchain's zone database, as base64 TZif files by name. */
async function timeZones(): Promise<Buffer> {
  const zones = unzipSync(await readFile(join(await goRoot(), "lib/time/zoneinfo.zip")));
  const encoded = Object.entries(zones).map(([name, zone]) => [name, Buffer.from(zone).toString("base64")]);
  return Buffer.from(JSON.stringify(Object.fromEntries(encoded)));
}

/** Writes the build's hash over the placeholder in wasm/main.go: the hash covers the engine, so the linker cannot. */
export function stamp(engine: Buffer, build: string): void {
  const label = "hivelab-build:";
  const at = engine.indexOf(label + ".".repeat(build.length));
  if (at < 0) throw new Error("hivelab.wasm has no placeholder for the build's hash.");
  engine.write(build, at + label.length);
}
