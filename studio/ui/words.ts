import type { Place } from "../engine/protocol";

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An id or an option's name, as a person would write it. */
export const plain = (name: string): string => capitalised(name.replace(/[_-]/g, " "));

export function when(time: number): string {
  const date = new Date(time);
  const clock = date.toLocaleTimeString([], { timeStyle: "short" });
  const isToday = date.toDateString() === new Date().toDateString();
  return `${isToday ? "today" : date.toLocaleDateString([], { dateStyle: "medium" })} at ${clock}`;
}

export const sizeText = (bytes: number): string =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;

export function placeText({ file, line, cell }: Place): string {
  return cell ? `${file}, sheet ${cell.sheet}, cell ${cell.name}` : `${file}, line ${line}`;
}
