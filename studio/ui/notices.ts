// Short messages at the foot of the window.
import { signal } from "@preact/signals";
import { Stopped } from "../engine/engine";
import { Refusal } from "../kit/files";

export interface Notice {
  text: string;
  /** An urgent one stays until it is dismissed. */
  isUrgent?: boolean;
  action?: { label: string; run(): void };
}

const millisecondsShown = 10_000;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(text: string, more: Omit<Notice, "text"> = {}): void {
  const notice = { text, ...more };
  notices.value = [...notices.peek().filter((other) => other.isUrgent && other.text !== text), notice];
  if (!notice.isUrgent) setTimeout(() => dismiss(notice), millisecondsShown);
}

export function faultText(why: unknown): string {
  if (why instanceof Refusal) return why.message;
  return `Muster could not finish that (${why instanceof Error ? why.message : String(why)}). Your kit is unharmed.`;
}

/** Reports what goes wrong, unless the user called it off. */
export function attempt(work: Promise<unknown>): void {
  work.catch((why: unknown) => {
    const isCalledOff = why instanceof Stopped || (why instanceof DOMException && why.name === "AbortError");
    if (!isCalledOff) notify(faultText(why), { isUrgent: true });
  });
}
