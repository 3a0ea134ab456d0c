// Puts the questions to the engine, each as the kit is written and again under any house rule.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { engines, loadReference, Stopped, type Snapshot } from "../engine/engine";
import type { ChangedItem, Odds, Result } from "../engine/protocol";
import { faultText } from "../ui/notices";

const millisecondsBeforeAsking = 200;
const millisecondsBeforeGivingUp = 400;

/** An estimate is shown after each of these, so that it sharpens. */
const stages = [1_000, 10_000, 100_000, 1_000_000];

export interface Answer extends Result<Odds> {
  /** Its place among the questions. */
  question: number;
  steps: string;
  isVariant: boolean;
}

export interface Answers {
  state: "working" | "done" | "stopped";
  fault?: string;
  list: Answer[];
  changes?: Result<ChangedItem[]>;
}

export function useAnswers(
  questions: string[],
  plain: Snapshot,
  variant: Snapshot | undefined,
  isEstimated: boolean,
  attempt: number,
): Answers {
  const answers = useSignal<Answers>({ state: "working", list: [] });
  // Editing one question does not work the others out again.
  const known = useMemo(() => new Map<string, Result<Odds>>(), [plain, variant]);
  useEffect(() => {
    let [isWanted, isBusy] = [true, false];
    const askAll = async (runs?: number): Promise<Answers> => {
      const list: Answer[] = [];
      for (const snapshot of variant ? [plain, variant] : [plain]) {
        for (const [question, steps] of questions.entries()) {
          if (steps.trim() === "" || !isWanted) continue;
          const [isVariant, key] = [snapshot === variant, `${snapshot === variant} ${runs ?? 0} ${steps}`];
          const result = known.get(key) ?? (await engines.jobs.about(snapshot).ask("odds", { steps, runs }));
          known.set(key, result);
          list.push({ ...result, question, steps, isVariant });
        }
      }
      const changes = variant && isWanted ? await engines.jobs.about(variant).ask("diff", {}) : undefined;
      return { state: "done", list: list.sort((a, b) => a.question - b.question), changes };
    };
    // It ends early if the next stage is more than the limit on work allows.
    const sharpen = async (): Promise<Answers> => {
      let best: Answers | undefined;
      for (const runs of stages) {
        const next = await askAll(runs);
        if (!isWanted || next.list.some(({ value }) => !value)) return best ?? next;
        best = next;
        answers.value = { ...best, state: "working" };
      }
      return best ?? answers.peek();
    };
    const run = async (): Promise<void> => {
      answers.value = { ...answers.peek(), state: "working", fault: undefined };
      await loadReference(engines.jobs).catch(() => undefined);
      isBusy = true;
      const next = await (isEstimated ? sharpen() : askAll()).catch((why): Answers => ({
        state: "stopped",
        list: answers.peek().list.filter(({ value, steps }) => isEstimated && value?.runs && questions.includes(steps)),
        fault: why instanceof Stopped ? undefined : faultText(why),
      }));
      isBusy = false;
      if (isWanted) answers.value = next;
    };
    const timer = setTimeout(
      () => void previous.then(() => void (isWanted && (previous = run()))),
      millisecondsBeforeAsking,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
      // A short question may as well finish: a new worker takes longer to start.
      setTimeout(() => isBusy && engines.jobs.stop(), millisecondsBeforeGivingUp);
    };
  }, [JSON.stringify(questions), known, isEstimated, attempt]);
  return answers.value;
}

/** Each round of questions starts after the last has ended, so that stopping that one stops no other. */
let previous: Promise<void> = Promise.resolve();

/** A round that is no longer wanted may yet stop the worker, and any other job with it. */
export const questionsOver = (): Promise<void> => previous;
