import { download } from "./download";
import { build, type Source } from "./messages";
import { unpack } from "./packed";

export async function load(source: Source): Promise<Response> {
  if (source instanceof Blob) return new Response(source);
  if (typeof source === "object") return unpack(source.packed);
  const response = await download(source);
  if (!response.ok) throw new Error(`${response.url} answered with HTTP ${response.status}.`);
  return response;
}

/** Compiles a wasm file while it downloads. The two modules trust each other, so both must be of this release. */
export async function compile(source: Source): Promise<WebAssembly.Module> {
  const response = await load(source);
  const headers = { "Content-Type": "application/wasm" };
  // Browsers keep compiled code only for an untouched response, but insist on a type that not every host sends.
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  const module = await WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
  const [stamp] = WebAssembly.Module.customSections(module, "hivelab-build");
  if (new TextDecoder().decode(stamp) !== build)
    throw new Error("it is from another release than the page. Reload the page.");
  return module;
}
