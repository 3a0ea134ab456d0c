import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Measure } from "../engine/protocol";
import { hashOf, route } from "../route";
import { Check, Switch } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import type { Answer } from "./answers";
import { Chart } from "./Chart";
import { csvOf, measures, rowsOf, seriesOf } from "./series";
import { ChanceTable, Summary } from "./Tables";

function LinkDialog({ questions, onClose }: { questions: string[]; onClose(): void }): VNode {
  const { kit, game } = route.value;
  const link = location.href.replace(/#.*/, "") + hashOf({ game, view: "odds", questions });
  const said = useSignal("");
  const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
  return (
    <Dialog title="A link to these questions" onClose={onClose}>
      <label class="field">
        <span>Link</span>
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {location.protocol === "file:" && (
        <p class="help">
          It names this file on this device. Anyone with their own Muster can paste it into a question's box.
        </p>
      )}
      {kit !== undefined && (
        <p class="help">
          It holds the questions alone. Whoever needs your kit for them can open that, and paste the link into a
          question's box.
        </p>
      )}
      <div class="buttons">
        <span role="status">{said}</span>
        <button
          class="main"
          onClick={() =>
            void copy().then(
              () => (said.value = "Copied."),
              () => (said.value = "Select the link, and copy it."),
            )
          }
        >
          Copy
        </button>
        <button onClick={onClose}>Close</button>
      </div>
    </Dialog>
  );
}

export function Results({ answers, questions }: { answers: Answer[]; questions: string[] }): VNode | null {
  const [measure, asFractions, isSharing] = [useSignal<Measure>("exactly"), useSignal(false), useSignal(false)];
  const series = useMemo(() => seriesOf(answers), [answers]);
  const rows = useMemo(() => rowsOf(series), [series]);
  if (series.length === 0) return null;
  return (
    <section aria-label="The odds">
      <div class="fields">
        <Switch
          label="Chance of"
          value={measure.value}
          options={Object.entries(measures)}
          onChange={(chosen) => (measure.value = chosen as Measure)}
        />
        <Check checked={asFractions.value} onChange={(isOn) => (asFractions.value = isOn)}>
          Fractions
        </Check>
        <span class="gap" />
        <button onClick={() => (isSharing.value = true)}>Share a link</button>
        <button onClick={() => download("odds.csv", new TextEncoder().encode(csvOf(series)))}>Download as CSV</button>
      </div>
      <Chart series={series} rows={rows} measure={measure.value} />
      <Summary series={series} />
      <ChanceTable series={series} rows={rows} measure={measure.value} asFractions={asFractions.value} />
      {isSharing.value && <LinkDialog questions={questions} onClose={() => (isSharing.value = false)} />}
    </section>
  );
}
