// node web_runs.js WEB_FOLDER RUNS ARGUMENT...: runs one command again and again in this process, as a page
// does, and writes the seconds of CPU time that each run took as JSON.
import path from "node:path";
import { pathToFileURL } from "node:url";

const [web, runs, ...args] = process.argv.slice(2);
/** @type {typeof import("../../gen/system/web/node/run.js")} */
const { loadParts, run } = await import(pathToFileURL(path.join(web, "lib/node/run.js")).href);
const parts = await loadParts();
const nowhere = { isTerminal: false, write() {} };
const seconds = [];
while (seconds.length < Number(runs)) {
  const before = process.cpuUsage();
  if ((await run(parts, args, { stdout: nowhere })) !== 0) process.exit(1);
  const { user, system } = process.cpuUsage(before);
  seconds.push((user + system) / 1e6);
}
console.log(JSON.stringify(seconds));
