// The kit that is open. Every change goes to the browser's storage at once, and from there to other tabs.
import { batch, computed, signal } from "@preact/signals";
import { History } from "../edit/history";
import { oneAtATime } from "../engine/latest";
import type { Bytes } from "../engine/protocol";
import { notify } from "../ui/notices";
import type { Files } from "./files";
import {
  type Details,
  differingPaths,
  type KitId,
  type KitRecord,
  type Listing,
  listingOf,
  newId,
  type Save,
  type Saved,
  saveKit,
} from "./store";

const millisecondsBetweenVersions = 5 * 60_000;

export type Keeping = { state: "untouched" | "keeping" | "kept" } | { state: "failed"; why: string };

export function storageFault(why: unknown): string {
  const name = why instanceof DOMException ? why.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full.";
  if (name === "VersionError") return "A newer Muster has been used in this browser. Open that one.";
  return "This browser will not store anything for Muster.";
}

export class Kit {
  readonly id: KitId;
  readonly files = signal<Files>(new Map());
  readonly details = signal<Details>({ name: "", title: "" });
  readonly keeping = signal<Keeping>({ state: "untouched" });
  readonly history = new History();
  /** Whether a download or its folder has the kit as it is now. */
  readonly isCopied = computed(() => {
    const copy = this.details.value.copy;
    return copy !== undefined && differingPaths(copy.listing, listingOf(this.files.value)).length === 0;
  });

  private base: Listing = new Map();
  private newDetails: Partial<Details> = {};
  private newVersions: Save["versions"] = [];
  private lastVersionTime = 0;
  private readonly tabs = new BroadcastChannel("muster-studio");

  /** A kit with no record is not stored until it is changed, or `keep` is called. */
  constructor(files: Files, details: Details | KitRecord) {
    this.id = "id" in details ? details.id : newId();
    this.files.value = files;
    this.details.value = details;
    if ("id" in details) {
      this.base = details.listing;
      this.keeping.value = { state: "kept" };
    }
    this.tabs.onmessage = ({ data }) => void (data === this.id && this.sync());
  }

  close(): void {
    this.tabs.onmessage = null;
  }

  /** A label marks a change that deserves a version of its own. */
  change(files: Files, label?: string): void {
    this.history.record(this.files.peek(), files);
    this.become(files, label);
  }

  /** Writes that follow each other quickly in one `burst` are undone together. */
  write(written: Iterable<[string, Bytes]>, burst?: string): void {
    const files = new Map([...this.files.peek(), ...written]);
    this.history.record(this.files.peek(), files, burst);
    this.become(files);
  }

  /** Gives the paths that changed. */
  travel(way: "undo" | "redo"): string[] {
    const [before, files] = [this.files.peek(), this.history[way](this.files.peek())];
    if (files !== before) this.become(files);
    return [...files.keys()].filter((path) => files.get(path) !== before.get(path));
  }

  private become(files: Files, label?: string): void {
    if (label !== undefined || Date.now() - this.lastVersionTime > millisecondsBetweenVersions) {
      this.addVersion(
        label ?? (this.lastVersionTime === 0 ? "As it was opened" : "While you wrote"),
        this.files.peek(),
      );
    }
    this.files.value = files;
    void this.keep();
  }

  addVersion(label: string, files: Files): void {
    this.lastVersionTime = Date.now();
    this.newVersions.push({ label, time: Date.now(), files });
  }

  describe(details: Partial<Details>): void {
    this.details.value = { ...this.details.peek(), ...details };
    this.newDetails = { ...this.newDetails, ...details };
    if (this.keeping.peek().state !== "untouched") void this.keep();
  }

  keep(): Promise<void> {
    if (this.keeping.peek().state !== "failed") this.keeping.value = { state: "keeping" };
    return this.sync();
  }

  private readonly sync = oneAtATime(async () => {
    const { id, base, newDetails } = this;
    const save = {
      id,
      base,
      newDetails,
      details: this.details.peek(),
      files: this.files.peek(),
      versions: [...this.newVersions],
    };
    try {
      this.take(await saveKit(save), save);
      const hasNews = differingPaths(base, listingOf(save.files)).length + Object.keys(newDetails).length > 0;
      if (hasNews) this.tabs.postMessage(id);
    } catch (why) {
      this.keeping.value = { state: "failed", why: storageFault(why) };
    }
  });

  /** The user may have typed on while the save was under way. What they typed then is not replaced. */
  private take(saved: Saved, save: Save): void {
    const [typed, sent] = [this.files.peek(), listingOf(save.files)];
    const files = new Map(typed);
    const pulled = differingPaths(sent, saved.record.listing);
    this.base = new Map(saved.record.listing);
    for (const path of pulled) {
      if (typed.get(path) === save.files.get(path)) setOrDelete(files, path, saved.files.get(path));
      else setOrDelete(this.base, path, sent.get(path));
    }
    this.history.forget(pulled);
    this.newVersions.splice(0, save.versions.length);
    if (this.newDetails === save.newDetails) this.newDetails = {};
    batch(() => {
      if (pulled.length > 0) this.files.value = files;
      this.details.value = { ...saved.record, ...this.newDetails };
      this.keeping.value = { state: typed === save.files ? "kept" : "keeping" };
    });
    if (saved.clashes.length > 0) {
      notify(`Another tab changed ${saved.clashes.join(", ")} too. Its text is under Earlier versions.`, {
        isUrgent: true,
      });
    }
  }
}

function setOrDelete<Value>(map: Map<string, Value>, key: string, value: Value | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}
