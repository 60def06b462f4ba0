// Makes a Go program's wasm file smaller without touching its code. Together the two steps save about a tenth.

const dataSection = 11;
/** Go cuts its data at nearly every run of zeros. Runs shorter than this cost less, gzipped, than a cut does. */
const shortestCut = 4096;

export function shrink(wasm: Buffer): Buffer {
  const input = new Cursor(wasm, 8);
  const parts = [wasm.subarray(0, 8)];
  while (input.at < wasm.length) {
    const [id, found] = [input.number(), input.sized()];
    const content = id === dataSection ? writeData(dropSourcePositions(readData(found))) : found;
    parts.push(unsigned(id), unsigned(content.length), content);
  }
  return Buffer.concat(parts);
}

/** The program's memory as it starts. */
function readData(section: Buffer): Buffer {
  const input = new Cursor(section);
  const segments = Array.from({ length: input.number() }, () => {
    input.at += 2; // memory 0, i32.const
    const address = input.number();
    input.at += 1; // end
    return { address, bytes: input.sized() };
  });
  const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) memory.set(bytes, address);
  return memory;
}

function writeData(memory: Buffer): Buffer {
  const gap = Buffer.alloc(shortestCut);
  const segments: Buffer[] = [];
  for (let from = 0; from < memory.length; ) {
    while (memory[from] === 0) from++;
    const cut = memory.indexOf(gap, from);
    const bytes = memory.subarray(from, cut < 0 ? undefined : cut);
    segments.push(Buffer.concat([Buffer.of(0, 0x41), signed(from), Buffer.of(0x0b), unsigned(bytes.length), bytes]));
    from += bytes.length;
  }
  return Buffer.concat([unsigned(segments.length), ...segments]);
}

/** The start of the runtime's table of functions (runtime.pcHeader), in the layout that Go has had since 1.20. */
const tableMark = Buffer.of(0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8);
/** Offsets in a function's record (runtime._func). Each field from `stack` on points at a table of values by address. */
const field = { name: 4, stack: 16, file: 20, line: 24, extraCount: 28, unit: 32, startLine: 36, extras: 44 };
/** The extra tables that say which call was inlined and which arguments a trace may print. */
const tracebackExtras = [2, 3];

/**
 * Blanks what only a stack trace's detail needs: files, lines and inlined calls. The runtime treats them as unknown,
 * and a trace still names each function. The command has the same engine with full traces.
 */
function dropSourcePositions(memory: Buffer): Buffer {
  const header = memory.indexOf(tableMark);
  if (header < 0)
    throw new Error("This release of Go lays out its table of functions in a way that shrink.ts does not know.");
  const word = (index: number) => Number(memory.readBigUInt64LE(header + 8 * index));
  const [names, values, records] = [header + word(4), header + word(7), header + word(8)];
  const original = Buffer.from(memory);
  memory.fill(0, names, records);
  const keep = (from: number, to: number) => original.copy(memory, from, from, to);

  for (let index = 0; index < word(1); index++) {
    const record = records + memory.readUInt32LE(records + 8 * index + 4);
    const read = (offset: number) => memory.readUInt32LE(record + offset);
    const extras = Array.from({ length: read(field.extraCount) }, (_, extra) => field.extras + 4 * extra);
    const dropped = extras.filter((_, extra) => tracebackExtras.includes(extra));
    for (const offset of [field.file, field.line, field.unit, field.startLine, ...dropped]) {
      memory.writeUInt32LE(0, record + offset);
    }
    const name = names + read(field.name);
    keep(name, original.indexOf(0, name));
    for (const table of [field.stack, ...extras].map(read).filter(Boolean)) {
      keep(values + table, endOfTable(original, values + table));
    }
  }
  return memory;
}

/** A table is pairs of a change in value and a change in address, up to a later change in value of zero. */
function endOfTable(memory: Buffer, start: number): number {
  const input = new Cursor(memory, start);
  input.number();
  do input.number();
  while (input.number() !== 0);
  return input.at;
}

class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  /** LEB128 */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  sized(): Buffer {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

function unsigned(value: number, limit = 128): Buffer {
  return value < limit
    ? Buffer.of(value)
    : Buffer.concat([Buffer.of((value & 127) | 128), unsigned(value >> 7, limit)]);
}

function signed(positive: number): Buffer {
  return unsigned(positive, 64);
}
