// One history for the whole kit, whether a change was typed, made in a form, or made to the list of files.
import { signal } from "@preact/signals";
import type { Bytes } from "../engine/protocol";
import type { Files } from "../kit/files";

const millisecondsInBurst = 700;
const mostSteps = 1000;
const mostBytes = 100 * 2 ** 20;

/** For each file that changed, its bytes before and after. It has none if it was not there. */
type Step = Map<string, [before: Bytes | undefined, after: Bytes | undefined]>;

export class History {
  readonly can = signal({ undo: false, redo: false });
  private done: Step[] = [];
  private undone: Step[] = [];
  private burst?: { name: string; time: number };

  /** Changes that follow each other quickly in one `burst`, such as the letters of a word, are one step. */
  record(before: Files, after: Files, burst?: string, time = Date.now()): void {
    const goesOn = burst !== undefined && this.burst?.name === burst && time - this.burst.time < millisecondsInBurst;
    const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path) !== after.get(path),
    );
    if (paths.length === 0) return;
    const step: Step = (goesOn && this.done.pop()) || new Map();
    for (const path of paths)
      step.set(path, [step.has(path) ? step.get(path)?.[0] : before.get(path), after.get(path)]);
    this.done.push(step);
    this.undone = [];
    this.trim();
    this.settle(burst === undefined ? undefined : { name: burst, time });
  }

  undo(files: Files): Files {
    return this.take(files, this.done, this.undone, 0);
  }

  redo(files: Files): Files {
    return this.take(files, this.undone, this.done, 1);
  }

  /** Another tab has changed these, and to go back past that would lose its work. */
  forget(paths: string[]): void {
    if (paths.length === 0) return;
    const after = (steps: Step[]): Step[] =>
      steps.slice(steps.findLastIndex((step) => paths.some((path) => step.has(path))) + 1);
    [this.done, this.undone] = [after(this.done), after(this.undone)];
    this.settle();
  }

  private take(files: Files, from: Step[], to: Step[], side: 0 | 1): Files {
    const step = from.pop();
    if (!step) return files;
    to.push(step);
    const result = new Map(files);
    for (const [path, sides] of step) {
      const bytes = sides[side];
      if (bytes !== undefined) result.set(path, bytes);
      else result.delete(path);
    }
    this.settle();
    return result;
  }

  private trim(): void {
    let bytes = 0;
    const isPast = (step: Step, i: number): boolean => {
      for (const [before] of step.values()) bytes += before?.length ?? 0;
      return this.done.length - i > mostSteps || (bytes > mostBytes && i < this.done.length - 1);
    };
    this.done = this.done.slice(this.done.findLastIndex(isPast) + 1);
  }

  private settle(burst?: { name: string; time: number }): void {
    this.burst = burst;
    const can = { undo: this.done.length > 0, redo: this.undone.length > 0 };
    if (can.undo !== this.can.peek().undo || can.redo !== this.can.peek().redo) this.can.value = can;
  }
}
