// Runs one command on this machine's disk.
/** @import { Output, Parts, Process } from "../types.js" */
/** @import { DiskStream } from "./disk.js" */
import fs from "node:fs";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import { startEngine } from "../engine.js";
import { useDisk } from "./disk.js";
import { lockFolder } from "./lock.js";
import { pathsFor } from "./paths.js";

const paths = pathsFor(process.platform);
// The folder that holds muster.js.
const home = new URL("../../", import.meta.url);

/** @returns {Promise<Parts>} */
export async function loadParts() {
  const compile = (/** @type {string} */ name) => new WebAssembly.Module(fs.readFileSync(new URL(name, home)));
  const load = async (/** @type {string} */ name) => (await import(new URL(name, home).href)).default;
  /** @type {WebAssembly.Module | undefined} */
  let resvgCode;
  return {
    createInstance: await load("lib/muster.js"),
    code: compile("lib/muster.wasm"),
    loadResvg: await load("lib/resvg.js"),
    resvgCode: () => (resvgCode ??= compile("lib/resvg.wasm")),
  };
}

/**
 * Writes at once, since the engine never returns to the event loop.
 * @param {number} descriptor
 * @returns {Output}
 */
function outputTo(descriptor) {
  const pause = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return {
    isTerminal: isatty(descriptor),
    write(bytes) {
      for (let written = 0; written < bytes.length; ) {
        try {
          written += fs.writeSync(descriptor, bytes, written);
        } catch (error) {
          if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
          Atomics.wait(pause, 0, 0, 1);
        }
      }
    },
  };
}

/**
 * @param {Parts} parts
 * @param {string[]} args
 * @param {Process & { stdout?: Output, stderr?: Output }} [mainThread] What the main thread does for a worker.
 * @returns {Promise<number>} The exit status.
 */
export async function run(parts, args, mainThread = {}) {
  const lock = (/** @type {number} */ descriptor) => {
    const stream = /** @type {DiskStream} */ (instance.FS.streams[descriptor]);
    stream.closed = lockFolder(paths.toSystem(stream.path) ?? ".");
    return stream.closed !== undefined;
  };
  const instance = await startEngine(parts, {
    share: paths.toEngine(fileURLToPath(new URL("share/muster", home))),
    stdout: mainThread.stdout ?? outputTo(1),
    stderr: mainThread.stderr ?? outputTo(2),
    environment: process.env,
    process: { ...mainThread, lock },
  });
  useDisk(instance, paths);
  return instance.callMain([...paths.arguments(args)]);
}
