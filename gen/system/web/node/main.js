// The command line. The engine runs in a worker, because only there can Node.js be given a stack large enough
// for the rules language's deepest calls.
import { Worker } from "node:worker_threads";
import { endOnSignals, newSignalState } from "./signals.js";
import { newWatchState, watchFor } from "./watch.js";

const signalState = newSignalState();
const watchState = newWatchState();
endOnSignals(signalState);
const worker = new Worker(new URL("worker.js", import.meta.url), {
  workerData: { args: process.argv.slice(2), signalState, watchState },
  resourceLimits: { stackSizeMb: 256 },
});
watchFor(worker, watchState);
worker.on("error", (error) => {
  console.error(`error: ${error.message}\n  hint: this is a fault in Muster; please report it, with the kit`);
});
worker.on("exit", (status) => process.exit(status));
