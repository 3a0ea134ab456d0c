import { useComputed, useSignal, type Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { StepsBox } from "../editor/StepsBox";
import { engines, type Snapshot } from "../engine/engine";
import type { Finding, Settings } from "../engine/protocol";
import { openManual } from "../manual/manual";
import { HouseRules } from "../print/choices";
import { amendRoute, go, parseRoute, route } from "../route";
import type { Session } from "../session";
import { Check, Working } from "../ui/controls";
import { Findings } from "../views/Findings";
import { useAnswers } from "./answers";
import { HeatMap } from "./HeatMap";
import { Procedure } from "./Procedure";
import { Results } from "./Results";
import { Rolling } from "./Rolling";
import { letterOf } from "./series";
import { Solving, type Control } from "./Solving";
import { Changes, Swatch } from "./Tables";

const mostQuestions = 6;
const examples = [
  ["Two dice, added", "2d6"],
  ["Ten shots that hit on 4 or more", "count(10, d6 >= 4)"],
  ["The best three of four", "4d6kh3"],
  ["My die against yours, at +1", "d6 + 1 > d6"],
] as const;

interface QuestionProps {
  index: number;
  steps: string;
  findings: Finding[];
  snapshot: Snapshot;
  session: Session | undefined;
  onChange(steps: string): void;
  onRemove?: () => void;
  onMoreWork(factor: number): void;
  isEstimated: boolean;
  onEstimate(): void;
  /** Of the procedure that was last chosen, in any question. */
  controls: Signal<Control[]>;
}

function Question(props: QuestionProps): VNode {
  const { index, steps, findings, snapshot, session, onChange, onRemove, onMoreWork, isEstimated, onEstimate } = props;
  const procedures = session?.outline.value?.items.filter(({ section }) => section === "procedures") ?? [];
  const controls = useSignal<Control[]>([]);
  const label = `Question ${letterOf(index)}`;
  return (
    <section class="question" aria-label={label}>
      <div class="fields">
        <h2>
          <Swatch colour={index} isVariant={false} />
          {label}
        </h2>
        {onRemove && (
          <button class="link" aria-label={`Remove question ${letterOf(index)}`} onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      <StepsBox label={label} steps={steps} session={session} onChange={onChange} />
      <Findings {...{ findings, session, onMoreWork, onEstimate }} />
      {procedures.length > 0 && (
        <Procedure
          procedures={procedures}
          steps={steps}
          onChange={(typed, chosen) => {
            controls.value = props.controls.value = chosen;
            onChange(typed);
          }}
        />
      )}
      <Rolling steps={steps} snapshot={snapshot} session={session} onMoreWork={onMoreWork} />
      <Solving
        controls={controls.value.filter(({ asked }) => asked === steps)}
        {...{ steps, snapshot, session, isEstimated, onMoreWork, onEstimate }}
      />
    </section>
  );
}

/** The questions live in the address. Safari refuses to have that changed at every key, so it follows them. */
function useQuestions(): [string[], (questions: string[]) => void] {
  const linked = (): string[] =>
    route.value.questions?.length ? route.value.questions.slice(0, mostQuestions) : ["2d6"];
  const questions = useSignal(linked());
  useEffect(() => void (questions.value = linked()), [JSON.stringify(route.value.questions)]);
  useEffect(() => {
    const timer = setTimeout(() => amendRoute({ questions: questions.peek() }), 350);
    return () => clearTimeout(timer);
  }, [questions.value]);
  const set = (typed: string[]): void => {
    const link = parseRoute(
      typed.map((steps) => /(?:file|https?):\S*(#\S*\bq=\S*)/.exec(steps)?.[1]).find(Boolean) ?? "",
    );
    questions.value = link.questions?.length ? link.questions.slice(0, mostQuestions) : typed;
    if (link.game !== undefined && route.peek().kit === undefined) go(link);
  };
  return [questions.value, set];
}

export function OddsView({ session }: { session: Session | undefined }): VNode {
  const [questions, setQuestions] = useQuestions();
  const [house, work, attempt] = [useSignal<Settings>({}), useSignal(session?.settings.peek().max_work), useSignal(0)];
  const plain = useComputed<Snapshot>(() => ({
    files: session?.kit.files.value ?? null,
    settings: { max_work: work.value },
  })).value;
  const variant = useComputed<Snapshot | undefined>(() => {
    const hasRule = (house.value.overlays?.length ?? 0) + (house.value.settings?.length ?? 0) > 0;
    return session && hasRule
      ? { files: session.kit.files.value, settings: { ...house.value, max_work: work.value } }
      : undefined;
  }).value;
  const [estimates, controls] = [useSignal(false), useSignal<Control[]>([])];
  const answers = useAnswers(questions, plain, variant, estimates.value, attempt.value);
  const onMoreWork = (factor: number): void => void (work.value = factor);
  const question = (steps: string, index: number): VNode => (
    <Question
      key={index}
      {...{ index, steps, session, onMoreWork, controls }}
      snapshot={variant ?? plain}
      isEstimated={estimates.value}
      onEstimate={() => (estimates.value = true)}
      findings={answers.list.find((answer) => answer.question === index && answer.findings.length > 0)?.findings ?? []}
      onChange={(typed) => setQuestions(questions.with(index, typed))}
      onRemove={questions.length > 1 ? () => setQuestions(questions.toSpliced(index, 1)) : undefined}
    />
  );
  return (
    <div class="odds scrolls">
      <div class="asking">
        {questions.map(question)}
        {questions.length < mostQuestions && (
          <button onClick={() => setQuestions([...questions, questions.at(-1) ?? ""])}>
            Compare with another question
          </button>
        )}
        <Check checked={estimates.value} onChange={(isOn) => (estimates.value = isOn)}>
          Estimate, by rolling many times
        </Check>
        {session && (
          <details>
            <summary>Compare a house rule</summary>
            <HouseRules
              session={session}
              settings={house.value}
              onChange={(settings) => (house.value = { ...house.value, ...settings })}
            />
          </details>
        )}
        <details open={!session}>
          <summary>Some to try</summary>
          <ul class="entries">
            {examples.map(([title, steps]) => (
              <li key={steps}>
                <button onClick={() => setQuestions(questions.with(-1, steps))}>
                  <strong>{title}</strong>
                  <code>{steps}</code>
                </button>
              </li>
            ))}
          </ul>
          <button class="link" onClick={() => openManual("odds.md")}>
            More in the manual
          </button>
        </details>
      </div>
      <div class="answering" data-state={answers.state}>
        {answers.state === "working" && <Working engine={engines.jobs} onStop={() => engines.jobs.stop()} />}
        {answers.state === "stopped" && (
          <div class="working" role="status">
            <span>{answers.fault ?? "Stopped."}</span>
            <button onClick={() => attempt.value++}>Start again</button>
          </div>
        )}
        <Results answers={answers.list} questions={questions} />
        <HeatMap
          controls={controls.value.filter(({ asked }) => questions.includes(asked))}
          snapshot={variant ?? plain}
          isEstimated={estimates.value}
          onEstimate={() => (estimates.value = true)}
          {...{ session, onMoreWork }}
        />
        {answers.changes?.value && <Changes items={answers.changes.value} />}
      </div>
    </div>
  );
}
