// File events need an event loop, which only the main thread has while the engine runs. It listens, and wakes
// the worker through shared numbers.
/** @import { MessagePort, Worker } from "node:worker_threads" */
import fs from "node:fs";
import { pathsFor } from "./paths.js";

const [changed, listening, mustPoll] = [0, 1, 2];
// In milliseconds. Node.js does not say when a file has been closed, so a save is over once all is still.
const pauseWhileSaving = 30;
const pauseBetweenLooks = 500;

export const newWatchState = () => new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));

/**
 * @param {Int32Array} state
 * @param {number} flag
 */
function raise(state, flag) {
  Atomics.store(state, flag, 1);
  Atomics.notify(state, flag);
}

/** The disk may not tell capitals, or the two ways to write an accent, apart. */
const folded = (/** @type {string} */ name) => name.normalize().toLowerCase();

/** @param {Uint8Array} pairs */
function namesByFolder(pairs) {
  const parts = new TextDecoder().decode(pairs).split("\0");
  /** @type {Map<string, Set<string>>} */
  const folders = new Map();
  for (let at = 0; at + 1 < parts.length; at += 2) {
    const folder = pathsFor(process.platform).toSystem(parts[at]);
    if (folder) folders.set(folder, (folders.get(folder) ?? new Set()).add(folded(parts[at + 1])));
  }
  return folders;
}

/**
 * @param {string} folder
 * @param {Set<string>} names
 * @param {Int32Array} state
 */
function listenTo(folder, names, state) {
  try {
    const watcher = fs.watch(folder, (_event, name) => {
      if (!name || names.has("") || names.has(folded(name))) raise(state, changed);
    });
    return [watcher.on("error", () => raise(state, changed))];
  } catch (error) {
    // A missing folder will be seen to arrive, and one that is closed to the user holds no kit.
    const { code = "" } = /** @type {NodeJS.ErrnoException} */ (error);
    if (!["ENOENT", "ENOTDIR", "EACCES", "EPERM"].includes(code)) raise(state, mustPoll);
    return [];
  }
}

/**
 * For the main thread.
 * @param {Worker} worker
 * @param {Int32Array} state
 */
export function watchFor(worker, state) {
  /** @type {fs.FSWatcher[]} */
  let watchers = [];
  worker.on("message", (pairs) => {
    for (const watcher of watchers) watcher.close();
    Atomics.store(state, mustPoll, 0);
    watchers = [...namesByFolder(pairs)].flatMap(([folder, names]) => listenTo(folder, names, state));
    raise(state, listening);
  });
}

/**
 * For the worker. Returns once the main thread is listening.
 * @param {MessagePort} mainThread
 * @param {Int32Array} state
 * @param {Uint8Array} pairs
 */
export function follow(mainThread, state, pairs) {
  Atomics.store(state, listening, 0);
  mainThread.postMessage(pairs);
  Atomics.wait(state, listening, 0);
}

/**
 * For the worker.
 * @param {Int32Array} state
 */
export function waitForChange(state) {
  Atomics.wait(state, changed, 0, Atomics.load(state, mustPoll) ? pauseBetweenLooks : Infinity);
  while (Atomics.exchange(state, changed, 0)) Atomics.wait(state, changed, 0, pauseWhileSaving);
}
