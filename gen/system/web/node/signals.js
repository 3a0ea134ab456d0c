// Signals reach the main thread, and the engine runs in a worker. One shared number lets the engine put off the
// end of the process while it is changing an output folder.
const [free, held, ending] = [0, 1, 2];

export const newSignalState = () => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/**
 * For the main thread.
 * @param {Int32Array} state
 */
export function endOnSignals(state) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      while (Atomics.compareExchange(state, 0, free, ending) === held) Atomics.wait(state, 0, held);
      // Windows cannot send SIGHUP.
      process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : signal);
    });
  }
}

/**
 * For the worker.
 * @param {Int32Array} state
 * @param {boolean} hold
 */
export function holdSignals(state, hold) {
  const before = Atomics.compareExchange(state, 0, hold ? free : held, hold ? held : free);
  Atomics.notify(state, 0);
  if (before === ending) Atomics.wait(state, 0, ending);
}
