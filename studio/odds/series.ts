// Several answers, lined up on one list of outcomes.
import type { Chance, Measure, Odds, Outcome } from "../engine/protocol";
import type { Answer } from "./answers";

export const measures: Record<Measure, string> = { exactly: "Exactly", at_least: "At least", at_most: "At most" };

export interface Series {
  /** "A", or "A, house rule". */
  name: string;
  steps: string;
  /** Questions differ in colour, and a house rule from its question in pattern. */
  colour: number;
  isVariant: boolean;
  odds: Odds;
  chance(row: Row, measure: Measure): Chance | undefined;
}

export type Row = Pick<Outcome, "label" | "number">;

export const letterOf = (question: number): string => String.fromCharCode(65 + question);

const never: Chance = { decimal: 0, percent: "0%", fraction: "0" };

/** A number that a question never gives still has chances of at least and at most. A word has no such place. */
function chanceIn(outcomes: Outcome[]): Series["chance"] {
  const byLabel = new Map(outcomes.map((outcome) => [outcome.label, outcome]));
  return ({ label, number }, measure) => {
    const own = byLabel.get(label);
    if (own || measure === "exactly") return own?.[measure] ?? never;
    if (number === null || outcomes.at(-1)?.number === null || outcomes[0]?.number === null) return undefined;
    let [low, high] = [0, outcomes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((outcomes[middle]?.number ?? 0) < number) low = middle + 1;
      else high = middle;
    }
    return outcomes[measure === "at_least" ? low : low - 1]?.[measure] ?? never;
  };
}

export function seriesOf(answers: Answer[]): Series[] {
  return answers.flatMap(({ value, question, steps, isVariant }) => {
    const name = letterOf(question) + (isVariant ? ", house rule" : "");
    return value ? [{ name, steps, colour: question, isVariant, odds: value, chance: chanceIn(value.outcomes) }] : [];
  });
}

/** Numbers ascend. Anything else keeps the engine's order, after them. */
export function rowsOf(series: Series[]): Row[] {
  const rows = [
    ...new Map(
      series.flatMap(({ odds }) => odds.outcomes.map((outcome) => [outcome.label, outcome] as const)),
    ).values(),
  ];
  return [
    ...rows.filter(({ number }) => number !== null).sort((a, b) => (a.number ?? 0) - (b.number ?? 0)),
    ...rows.filter(({ number }) => number === null),
  ];
}

/** A spreadsheet would run text that starts like a formula, and read 1/6 as a date. */
export function csvOf(series: Series[]): string {
  const text = (cell: string): string => `"${cell.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const lines = series.flatMap(({ name, steps, odds }) =>
    odds.outcomes.map(({ label, number, exactly, at_least, at_most }) => {
      const [ways = "", outOf = ways && "1"] = exactly.fraction?.split("/") ?? [];
      return [
        text(name),
        text(steps),
        number ?? text(label),
        exactly.decimal,
        at_least.decimal,
        at_most.decimal,
        ways,
        outOf,
      ].join(",");
    }),
  );
  return `\uFEFF${["Series,Question,Result,Exactly,At least,At most,Ways,Out of", ...lines].join("\r\n")}\r\n`;
}
