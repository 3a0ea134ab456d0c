import { workerData } from "node:worker_threads";
import { loadParts, run } from "./run.js";
import { holdSignals } from "./signals.js";

const status = await run(await loadParts(), workerData.args, {
  holdSignals: (held) => holdSignals(workerData.signalState, held),
});
process.exit(status);
