// Keeps an answer of the engine's up with the kit.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Engine, engines, Stopped } from "../engine/engine";
import { oneAtATime } from "../engine/latest";
import type { Files } from "../kit/files";
import type { Session } from "../session";
import { faultText } from "../ui/notices";

export interface Answered<Answer> {
  answer?: Answer;
  /** The files that its places refer to. */
  files?: Files;
  fault?: string;
}

/** It asks again after each change to the kit or to `about`, but never has more than one question waiting. */
export function useEngine<Answer>(
  session: Session,
  ask: (engine: Engine) => Promise<Answer>,
  about: unknown[],
): Answered<Answer> {
  const [answered, latest] = [useSignal<Answered<Answer>>({}), useRef<typeof ask | null>(ask)];
  latest.current = ask;
  const refresh = useMemo(() => {
    const work = oneAtATime(async () => {
      // An editor shows what is written, and not what a house rule would make of it.
      const { files, settings } = session.snapshot.peek();
      const snapshot = { files, settings: { ...settings, overlays: [] } };
      try {
        if (latest.current)
          answered.value = { answer: await latest.current(engines.jobs.about(snapshot)), files: snapshot.files };
      } catch (why) {
        if (why instanceof Stopped) void work();
        else answered.value = { ...answered.peek(), fault: faultText(why) };
      }
    });
    return work;
  }, [session]);
  useEffect(() => void refresh(), [session.snapshot.value, ...about]);
  useEffect(() => () => void (latest.current = null), []);
  return answered.value;
}
