// The page's side of a worker. It holds nothing that would be missed: a new worker is sent the kit again.
import { signal } from "@preact/signals";
import type { Files } from "../kit/files";
import { frontFonts, latePayload } from "../payload";
import type { Bytes, Calls, FromWorker, Progress, Reference, Settings, ToWorker } from "./protocol";

/** What the engine is asked about. Without files, it knows only plain dice. */
export interface Snapshot {
  files: Files | null;
  settings: Settings;
}

export class Stopped extends Error {}

interface Waiting {
  resolve(message: { json: string; parts: Bytes[] }): void;
  reject(why: Error): void;
}

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  readonly progress = signal<Progress | null>(null);
  private worker?: Promise<Worker>;
  private waiting: Waiting[] = [];
  private sent?: Snapshot;

  /** Sends what has changed. Later calls are about this. */
  about(snapshot: Snapshot): this {
    const isSameKind = this.sent !== undefined && !this.sent.files === !snapshot.files;
    const before = isSameKind ? this.sent : undefined;
    if (!before) this.tell("open", { kit: snapshot.files !== null });
    for (const path of before?.files?.keys() ?? []) if (!snapshot.files?.has(path)) this.tell("remove", { path });
    for (const [path, bytes] of snapshot.files ?? []) {
      if (before?.files?.get(path) !== bytes) this.tell("write", { path }, [bytes]);
    }
    if (JSON.stringify(before?.settings) !== JSON.stringify(snapshot.settings))
      this.tell("configure", snapshot.settings);
    this.sent = snapshot;
    return this;
  }

  async ask<Name extends keyof Calls>(call: Name, request: Calls[Name][0]): Promise<Calls[Name][1]> {
    return (await this.exchange(call, request)).reply;
  }

  async exchange<Name extends keyof Calls>(
    call: Name,
    request: Calls[Name][0],
    parts: Bytes[] = [],
  ): Promise<{ reply: Calls[Name][1]; parts: Bytes[] }> {
    const answer = await new Promise<{ json: string; parts: Bytes[] }>((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      const message: ToWorker = { json: JSON.stringify({ call, ...request }), parts };
      this.started().then((worker) => worker.postMessage(message), reject);
    });
    const reply = JSON.parse(answer.json) as Calls[Name][1] | { failure: string };
    if (reply !== null && "failure" in reply) throw new Error(reply.failure);
    return { reply, parts: answer.parts };
  }

  /** A worker cannot be interrupted, so it is ended. The next call starts another. */
  stop(why: Error = new Stopped()): void {
    if (why instanceof Stopped && this.waiting.length === 0) return;
    this.worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.worker = this.sent = undefined;
    this.progress.value = null;
    for (const waiting of this.waiting.splice(0)) waiting.reject(why);
  }

  /** If the engine fails to take something in, whatever is asked next would be about another kit. */
  private tell<Name extends keyof Calls>(call: Name, request: Calls[Name][0], parts?: Bytes[]): void {
    const worker = this.started();
    this.exchange(call, request, parts).catch((why: Error) => this.worker === worker && this.stop(why));
  }

  private started(): Promise<Worker> {
    const starting: Promise<Worker> = (this.worker ??= latePayload("engine").then((engine) => {
      const worker = new Worker(workerUrl);
      const hear = (message: FromWorker): void => void (this.worker === starting && this.hear(message));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
      worker.onerror = (event) => hear({ crash: event.message });
      worker.postMessage({ engine, fonts: frontFonts } satisfies ToWorker);
      return worker;
    }));
    return starting;
  }

  private hear(message: FromWorker): void {
    this.progress.value = "progress" in message ? message.progress : null;
    if ("crash" in message) this.stop(new Error(message.crash));
    else if ("json" in message) this.waiting.shift()?.resolve(message);
  }
}

/** Pages never wait for a check, nor either for a long question or a print. */
export const engines = { pages: new Engine(), checks: new Engine(), jobs: new Engine() };

export const reference = signal<Reference | null>(null);

export async function loadReference(engine: Engine): Promise<void> {
  if (!reference.peek()) reference.value = await engine.ask("reference", {});
}
