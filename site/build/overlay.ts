// Changes to Go's library for the wasm. Most leave out what a browser never runs, where the linker cannot tell.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { replaceOnce, root } from "./project";

/** A file of the toolchain, and the file that is compiled in its place, if any. */
type Replacement = [string, string];

/**
 * Go grows its memory by half a megabyte at a time, and each time costs the browser a collection of its own.
 * This takes a sixteenth more than is needed. If that is refused, Go's own code asks for the exact amount.
 */
const growAhead = `if end := bloc + memRound(n); end > blocMax {
  end += memRound(end / 16)
  if growMemory(int32((end - blocMax) / physPageSize)) >= 0 {
    resetMemoryDataView()
    blocMax = end
  }
}`;

/**
 * The garbage allowed between collections however small the warehouse is. Go's 4 MB would collect in the middle of every
 * few statements, on the only thread there is.
 */
const leastHeadroom = "c.heapMinimum = c.heapMarked + 48<<20";

/** Returns the file that `go build -overlay` takes. */
export async function overlayOf(
  program: "first module" | "second module" | "test",
  toolchain: string,
  workshop: string,
): Promise<string> {
  /** Replaces net/http with wasm/nethttp, or net/url with wasm/neturl. Each says why. */
  async function standIn(name: string, kept?: string): Promise<Replacement[]> {
    const [directory, file] = [join(toolchain, "src", name), `${basename(name)}.go`];
    const sources = (await readdir(directory)).filter((source) => source.endsWith(".go") && source !== kept);
    const ours = join(root, "wasm", name.replace("/", ""), file);
    return sources.map((source) => [join(directory, source), source === file ? ours : ""]);
  }

  /** Starts functions, given by their signatures, with a statement. The build fails if one is no longer there. */
  async function starting(file: string, statements: Record<string, string>): Promise<Replacement[]> {
    const [source, changed] = [join(toolchain, "src", file), join(workshop, basename(file))];
    let text = await readFile(source, "utf8");
    for (const [signature, statement] of Object.entries(statements)) {
      text = replaceOnce(text, `func ${signature} {`, `func ${signature} { ${statement};`);
    }
    await writeFile(changed, text);
    return [[source, changed]];
  }

  const answering = (file: string, value: string, ...signatures: string[]) =>
    starting(file, Object.fromEntries(signatures.map((signature) => [signature, `return ${value}`])));

  // Nothing can turn the execution tracer on.
  const tracerTests = ["traceEnabled() bool", "traceAllocFreeEnabled() bool", "traceShuttingDown() bool"];
  const changes = [await answering("runtime/traceruntime.go", "false", ...tracerTests)];
  changes.push(await starting("runtime/mem_wasm.go", { "sbrk(n uintptr) unsafe.Pointer": growAhead }));
  changes.push(
    await starting("runtime/mgcpacer.go", { "(c *gcControllerState) commit(isSweepDone bool)": leastHeadroom }),
  );
  // A collector that is short of time leaves its work to other threads. There are none, so the garbage would fill the memory.
  changes.push(await answering("runtime/mgclimit.go", "false", "(l *gcCPULimiterState) limiting() bool"));
  // Nothing can set GODEBUG for the library either. The runtime reads its own settings.
  const debugging = {
    "(s *Setting) Value() string": 'return ""',
    "(s *Setting) IncNonDefault()": "return",
    "init()": "return",
  };
  changes.push(await starting("internal/godebug/godebug.go", debugging));
  // These print the runtime's own state, for a setting of GODEBUG or beneath a fatal error, whose message stays.
  const dumps = {
    "runtime/proc.go": "schedtrace(detailed bool)",
    "runtime/mcheckmark.go": "checkFinalizersAndCleanups()",
    "runtime/mgcmark.go": "gcDumpObject(label string, obj, off uintptr)",
    "runtime/traceback.go": "traceback1(pc, sp, lr uintptr, gp *g, flags unwindFlags)",
  };
  for (const [file, signature] of Object.entries(dumps)) changes.push(await answering(file, "", signature));
  // A test links the lesson compiler, which needs the real net/http.
  if (program !== "test") changes.push(await standIn("net/http", "status.go"));
  if (program === "first module") {
    changes.push(await standIn("net/url"));
    // participle compiles a pattern as it starts, for a lexer that we do not use.
    changes.push(await answering("regexp/regexp.go", "nil", "MustCompile(str string) *Regexp"));
    // Its scanner of grammar tags would print a faulty one to a file. Native tests read the same grammar.
    changes.push(await answering("text/scanner/scanner.go", "", "(s *Scanner) error(msg string)"));
    // A time in JSON is read as before, but a faulty one is not read again by layout, only to word the error.
    const strictly = "if t, ok := parseRFC3339(b, Local); ok { return t, nil }; return Time{}, errBad";
    changes.push(await starting("time/format_rfc3339.go", { "parseStrictRFC3339(b []byte) (Time, error)": strictly }));
  }
  return JSON.stringify({ Replace: Object.fromEntries(changes.flat()) });
}
