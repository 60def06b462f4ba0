import { Connection } from "./connection";
import { versioned } from "./download";
import type { Source, Sources } from "./messages";

/** A file of the engine: its bytes, its address, or its text in the single file. */
export type EngineFile = BufferSource | URL | Source;

/** Where the engine's files are, when they are not beside this module. */
export interface EngineFiles {
  /** hivelab.wasm */
  wasm?: EngineFile;
  /** codecs.wasm, for binary formats, regular expressions, rarer functions, import and export. */
  codecs?: EngineFile;
  /** zones.json, for time zones other than UTC. */
  zones?: EngineFile;
  /** Starts hivelab.worker.js as a classic or a module worker. */
  worker?: () => Worker;
}

/** A worker that is started when first needed, started again after it stops, and ended with its last lab. */
export class Engine {
  readonly #files: EngineFiles;
  #connection?: Connection;
  #labs = 0;

  constructor(files: EngineFiles) {
    this.#files = files;
  }

  connect(): Connection {
    if (!this.#connection || this.#connection.stopped) {
      this.#connection = new Connection((this.#files.worker ?? startWorker)(), locate(this.#files));
    }
    return this.#connection;
  }

  retain(): void {
    this.#labs++;
  }

  /** Ending the worker is the only way to give a wasm program's memory back. */
  release(): void {
    if (--this.#labs === 0) this.#connection?.stop("The lab is closed.");
  }
}

// Each address is spelt out in full, because bundlers find assets by this very pattern.
function locate({ wasm, codecs, zones }: EngineFiles): Sources {
  return {
    wasm: wasm ? source(wasm) : versioned(new URL("./hivelab.wasm", import.meta.url)),
    codecs: codecs ? source(codecs) : versioned(new URL("./codecs.wasm", import.meta.url)),
    zones: zones ? source(zones) : versioned(new URL("./zones.json", import.meta.url)),
  };
}

function source(file: EngineFile): Source {
  if (typeof file === "string" || file instanceof URL) return new URL(file, location.href).href;
  return file instanceof Blob || "packed" in file ? file : new Blob([file]);
}

function startWorker(): Worker {
  const script = versioned(new URL("./hivelab.worker.js", import.meta.url));
  if (new URL(script).origin === location.origin) return new Worker(script, { name: "hivelab" });
  // A worker's script must come from the page's origin, but it may import from any.
  return workerFromText(`importScripts(${JSON.stringify(script)})`);
}

export function workerFromText(text: string): Worker {
  return new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })), { name: "hivelab" });
}
