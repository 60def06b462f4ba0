import "go:wasm_exec";
import type { Source } from "../messages";
import { packedType, unpack } from "../packed";

/** The class that the Go toolchain's wasm_exec.js defines. */
declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

const pageBytes = 65_536;
/** Each growth of a wasm memory costs about as much as a small statement, so the first stretch is taken at once. */
const startingHeapBytes = 32 << 20;

export async function load(source: Source): Promise<Response> {
  if (source instanceof Blob) return source.type === packedType ? unpack(await source.text()) : new Response(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${response.url} answered with HTTP ${response.status}.`);
  return response;
}

export interface Program {
  memory: WebAssembly.Memory;
  /** Settles when the program ends, which a healthy one never does. */
  ended: Promise<void>;
}

/** Compiles a Go program while it downloads, and runs it until its `main` blocks. */
export async function startGo(source: Source, imports: WebAssembly.Imports = {}): Promise<Program> {
  const go = new Go();
  go.env = { GOGC: "off" }; // until `main` sets its own policy: start-up makes next to no garbage
  let response = await load(source);
  // Browsers keep compiled code only for an untouched response, but insist on a type that not every host sends.
  if (response.headers.get("Content-Type") !== "application/wasm") {
    response = new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  }
  const { instance } = await WebAssembly.instantiateStreaming(response, { ...go.importObject, ...imports });
  const memory = instance.exports.mem as WebAssembly.Memory;
  memory.grow(startingHeapBytes / pageBytes);
  return { memory, ended: go.run(instance) };
}
