// The files that Go makes: the engine, its two on-demand parts, the course and the manual.
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { overlayOf } from "./overlay";
import { goRoot, root, run } from "./project";

export const wasmTarget = { GOOS: "js", GOARCH: "wasm" };
/** Without cgo a binary runs on any release of its system. Every native build agrees, so they share compiled packages. */
export const pureGo = { CGO_ENABLED: "0" };

const firstModule = "-tags=firstmodule";

/** Slices that start on the stack and inlined defers write code twice. Native tests keep the checks on iterators. */
const shorterCode = "-d=variablemakehash=qn,rangefunccheck=0,maxshapelen=30,noopendefer=1";

/** Inlining adds a fifth to a package's download. Ours have it only where they work row by row. */
const withoutInlining = [
  "hivelab/...",
  "github.com/alecthomas/...",
  "github.com/syumai/...",
  "github.com/hack-pad/...",
  "crypto/internal/fips140/aes/...",
  ...["os", "net/netip", "syscall/...", "context", "io/fs", "embed", "unique"],
  ...["bufio", "compress/...", "sort", "io", "internal/godebug"],
  ...["encoding/json", "regexp/...", "fmt", "net/url", "text/scanner", "math/big", "reflect", "time"],
  ...["internal/bisect", "internal/poll", "internal/reflectlite"],
];
const rowByRow = [
  "budget",
  "types",
  "vector/...",
  "function",
  "function/precise",
  "plan/eval",
  "serde/text/...",
  "exec",
  "tasks",
];
/** These do so only in the second module. */
const rowByRowLater = [
  ...["function/regex", "transfer/importer", "transfer/generate"],
  ...["columnar", "orc", "parquet", "avro", "blockfile", "hadoop"].map((name) => `serde/${name}`),
];

/** Runs `go build` or `go test -c` as all wasm that ships is made: by the pinned Go, with these flags, and tightened. */
export async function compileWasm(command: string[], main: string, output: string): Promise<void> {
  for (const directory of [dirname(output), join(root, ".cache")]) await mkdir(directory, { recursive: true });
  const workshop = await mkdtemp(join(tmpdir(), "hivelab-build-"));
  // Go overlays nothing in its module cache, which is where it keeps a toolchain that it has downloaded.
  const toolchain = join(workshop, "go");
  await symlink(await goRoot(), toolchain, "junction");
  const [overlay, linked] = [join(workshop, "overlay.json"), join(workshop, "linked.wasm")];
  const isFirst = command.includes(firstModule);
  const program = command[0] === "test" ? "test" : isFirst ? "first module" : "second module";
  await writeFile(overlay, await overlayOf(program, toolchain, workshop));
  const inlined = isFirst ? rowByRow : [...rowByRow, ...rowByRowLater];
  const withInlining = ["hivelab/vfs/snapmap", ...inlined.map((name) => `hivelab/engine/${name}`)];
  if (!isFirst) withInlining.push("reflect", "hivelab/engine/ondemand");
  const flags = [
    ...["-trimpath", "-buildvcs=false", "-ldflags=-w", `-overlay=${overlay}`, "-o", linked],
    `-gcflags=all=${shorterCode}`,
    ...withoutInlining.map((pattern) => `-gcflags=${pattern}=${shorterCode} -l`),
    ...withInlining.map((pattern) => `-gcflags=${pattern}=${shorterCode}`),
  ];
  const environment = { ...wasmTarget, GOROOT: toolchain, GOTOOLCHAIN: "local" };
  await run(join(toolchain, "bin/go"), [...command, ...flags, main], environment);
  const names = join(root, ".cache", `${basename(output)}.names.json`);
  await run("go", ["run", "-trimpath", "./wasm/tighten", linked, output, names], pureGo);
  if (isFirst && /"regexp\.(?!MustCompile"|init)/.test(await readFile(names, "utf8"))) {
    throw new Error("The first module cannot use package regexp. Call engine/function/regex, which is in the second.");
  }
  await rm(workshop, { recursive: true });
}

/** Leaves its outputs in `scratch`, for builds that change only the pages. */
export async function compileEngine(scratch: string): Promise<void> {
  await compileWasm(["build", firstModule], "./wasm", join(scratch, "hivelab.wasm"));
  await compileWasm(["build"], "./wasm/codecs", join(scratch, "codecs.wasm"));
  await run("go", ["run", "-trimpath", "./site/build/course", scratch], pureGo);
  await writeFile(join(scratch, "zones.json"), await timeZones());
}

/** The toolchain's zone database, as base64 TZif files by name. */
async function timeZones(): Promise<Buffer> {
  const zones = unzipSync(await readFile(join(await goRoot(), "lib/time/zoneinfo.zip")));
  const encoded = Object.entries(zones).map(([name, zone]) => [name, Buffer.from(zone).toString("base64")]);
  return Buffer.from(JSON.stringify(Object.fromEntries(encoded)));
}

/** Adds the build's hash as a custom section: the hash covers the module, so the linker cannot. */
export function stamped(module: Buffer, build: string): Buffer {
  const name = "hivelab-build";
  const header = [0, 1 + name.length + build.length, name.length]; // the section's kind and size, and its name's length
  return Buffer.concat([module, Buffer.from(header), Buffer.from(name + build)]);
}
