import { parentPort, workerData } from "node:worker_threads";
import { loadParts, run } from "./run.js";
import { holdSignals } from "./signals.js";
import { follow, waitForChange } from "./watch.js";

const status = await run(await loadParts(), workerData.args, {
  holdSignals: (held) => holdSignals(workerData.signalState, held),
  follow: (pairs) => parentPort && follow(parentPort, workerData.watchState, pairs),
  waitForChange: () => waitForChange(workerData.watchState),
});
process.exit(status);
