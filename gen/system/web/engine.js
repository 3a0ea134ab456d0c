// Starts the WebAssembly build in any JavaScript host. What only Node.js can do is in node/.
/** @import { FileSystem, Instance, Output, Parts, Process } from "./types.js" */
import { decodeSvg } from "./svg.js";

// Enough arguments to fill the largest amount of stack that is asked about.
const filler = new Array(1 << 16).fill(0);
/** @type {Map<number, number[]>} */
const probes = new Map();

/**
 * Arguments are put on the stack, so a call with many of them fails unless there is that much room.
 * @param {number} bytes
 */
function hasStack(bytes) {
  const count = Math.ceil(bytes / 8192) * 1024;
  if (!probes.has(count)) probes.set(count, filler.slice(0, count));
  try {
    Reflect.apply(() => {}, null, probes.get(count) ?? filler);
    return true;
  } catch {
    return false;
  }
}

/**
 * Emscripten's own streams wait for a whole line, and always claim to be terminals.
 * @param {FileSystem} files
 * @param {number} descriptor
 * @param {Output} output
 */
function connect(files, descriptor, output) {
  /** @type {(stream: unknown, memory: Int8Array, start: number, size: number) => number} */
  const write = (_stream, memory, start, size) => {
    output.write(new Uint8Array(memory.buffer, start, size));
    return size;
  };
  Object.assign(files.streams[descriptor] ?? {}, {
    stream_ops: { write },
    tty: output.isTerminal ? { ops: {} } : undefined,
  });
}

/**
 * An instance is good for one `callMain`. Compiled code is shared, so later ones start warm.
 * @param {Parts} parts
 * @param {object} options
 * @param {string} options.share The folder of Muster's own files, as the instance's file system has it.
 * @param {Output} options.stdout
 * @param {Output} options.stderr
 * @param {Record<string, string | undefined>} [options.environment]
 * @param {Process} [options.process]
 * @returns {Promise<Instance>}
 */
export async function startEngine(parts, { share, stdout, stderr, environment, process }) {
  const fonts = () =>
    instance.FS.readdir(`${share}/fonts`)
      .filter((name) => name.endsWith(".ttf"))
      .sort()
      .map((name) => instance.FS.readFile(`${share}/fonts/${name}`));
  const instance = await parts.createInstance({
    host: {
      ...process,
      hasStack,
      /** @type {(svg: Uint8Array, width: number) => unknown} */
      decodeSvg: (svg, width) => decodeSvg(parts, fonts, svg, width),
    },
    /** @type {(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(parts.code, imports)),
    /** @type {(made: Instance) => void} */
    preRun: (made) => void Object.assign(made.ENV, environment, { MUSTER_SHARE: share }),
  });
  connect(instance.FS, 1, stdout);
  connect(instance.FS, 2, stderr);
  return instance;
}
