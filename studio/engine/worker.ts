// Runs the engine off the page's thread. The first message brings the engine itself.
import createInstance from "built:muster.js";
import loadResvg from "built:resvg.js";
import { startEngine } from "../../gen/system/web/engine.js";
import type { Instance } from "../../gen/system/web/types.js";
import { unpack } from "../unpack";
import type { Bytes, FromWorker, Progress, ToWorker } from "./protocol";

const stages: Progress["stage"][] = ["odds", "layout", "export"];
const millisecondsBetweenReports = 100;

function post(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

async function start(packed: string, fonts: ReadonlyMap<string, Bytes>): Promise<Instance> {
  const files = unpack(packed);
  for (const [path, bytes] of fonts) files.set(`share/${path}`, bytes);
  const take = (path: string): Bytes => files.get(path) ?? new Uint8Array();
  const resvg = take("resvg.wasm");
  let resvgCode: WebAssembly.Module | undefined;
  const silent = { isTerminal: false, write: () => undefined };
  const instance = await startEngine(
    {
      createInstance,
      code: await WebAssembly.compile(take("muster.wasm")),
      loadResvg,
      resvgCode: () => (resvgCode ??= new WebAssembly.Module(resvg)),
    },
    { share: "/share", stdout: silent, stderr: silent },
  );
  for (const [path, bytes] of files) {
    if (!path.startsWith("share/")) continue;
    instance.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
    instance.FS.writeFile(`/${path}`, bytes);
  }
  files.clear();
  return instance;
}

function serve(instance: Instance, json: string, parts: Bytes[]): void {
  let reported = performance.now();
  const progress = (stage: number, share: number): void => {
    if (performance.now() - reported < millisecondsBetweenReports) return;
    reported = performance.now();
    post({ progress: { stage: stages[stage] ?? "layout", share } });
  };
  const reply: Bytes[] = [];
  instance.door = { request: [new TextEncoder().encode(json), ...parts], reply, progress };
  instance._muster_serve();
  const [text, ...made] = reply;
  post(
    { json: new TextDecoder().decode(text), parts: made },
    made.map((part) => part.buffer),
  );
}

let engine: Promise<Instance> | undefined;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("engine" in data) engine = start(data.engine, data.fonts);
  else engine?.then((instance) => serve(instance, data.json, data.parts)).catch((why) => post({ crash: String(why) }));
};
