// How the user's printer handles two sides. It belongs to the device, and not to any kit.
import { signal } from "@preact/signals";
import type { Settings } from "../engine/protocol";

export type Printer = Pick<Settings, "duplex" | "back_right" | "back_down">;

const key = "muster-studio.printer";

function remembered(): Printer {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? "{}") as Printer | null) ?? {};
  } catch {
    return {};
  }
}

export const printer = signal(remembered());

export function setPrinter(change: Printer): void {
  printer.value = { ...printer.peek(), ...change };
  try {
    localStorage.setItem(key, JSON.stringify(printer.peek()));
  } catch {
    // It then lasts as long as the tab. The front page has already said that nothing can be stored.
  }
}
