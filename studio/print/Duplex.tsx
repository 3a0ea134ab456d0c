import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { engines } from "../engine/engine";
import { Refusal } from "../kit/files";
import { shippedFiles } from "../payload";
import type { Session } from "../session";
import { NumberField, type Option, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { attempt } from "../ui/notices";
import { printer, setPrinter } from "./printer";

const flips: Option[] = [
  ["long-edge", "Both sides, flipped on the long edge"],
  ["short-edge", "Both sides, flipped on the short edge"],
];
const offsetRange = { min: -20, max: 20, step: 0.5 };

/** From the starter's deck, which is sure to have backs and to hold no secrets. */
async function downloadTestSheet(paper: string | undefined): Promise<void> {
  const engine = engines.jobs.about({
    files: shippedFiles("starter-skirmish"),
    settings: { ...printer.peek(), paper, calibrate: true },
  });
  const { reply, parts } = await engine.exchange("render", { format: "pdf", kinds: ["deck"], audience: "" });
  if (!parts[0]) throw new Refusal(`The test sheet could not be made: ${reply.findings[0]?.message ?? ""}.`);
  download("printer-test.pdf", parts[0]);
}

function Calibration({ session, onClose }: { session: Session; onClose(): void }): VNode {
  const [x, y] = [useSignal<number | undefined>(undefined), useSignal<number | undefined>(undefined)];
  const finish = (): void => {
    const { back_right = 0, back_down = 0 } = printer.peek();
    setPrinter({ back_right: back_right + (x.value ?? 0), back_down: back_down + (y.value ?? 0) });
    onClose();
  };
  return (
    <Dialog title="Line up the backs" onClose={onClose}>
      <p>Most printers put the second side a millimetre or two out. Measure yours once, and Muster allows for it.</p>
      <ol class="steps">
        <li>
          <Select
            label="How your printer turns the sheet"
            value={printer.value.duplex ?? ""}
            options={flips}
            onChange={(duplex) => setPrinter({ duplex })}
          />
        </li>
        <li>
          <p>Print the first two pages of the test on one sheet, at actual size.</p>
          <button onClick={() => attempt(downloadTestSheet(session.settings.peek().paper))}>Download the test</button>
        </li>
        <li>
          <p>Hold the sheet to the light, with the scales towards you. Where does the cross on the back fall?</p>
          <div class="fields">
            <NumberField
              label="On the x scale"
              value={x.value}
              {...offsetRange}
              onChange={(value) => (x.value = value)}
            />
            <NumberField
              label="On the y scale"
              value={y.value}
              {...offsetRange}
              onChange={(value) => (y.value = value)}
            />
          </div>
        </li>
      </ol>
      <div class="buttons">
        <button onClick={onClose}>Cancel</button>
        <button class="main" onClick={finish}>
          Use this reading
        </button>
      </div>
    </Dialog>
  );
}

export function Duplex({ session }: { session: Session }): VNode {
  const isCalibrating = useSignal(false);
  const { duplex = "", back_right, back_down } = printer.value;
  const calibrate = (): void => {
    if (!flips.some(([flip]) => flip === duplex)) setPrinter({ duplex: "long-edge" });
    isCalibrating.value = true;
  };
  return (
    <>
      <Select
        label="Backs are printed"
        value={duplex}
        options={[["", "As the kit says"], ...flips, ["fold", "On one side, to fold and glue"]]}
        onChange={(flip) => setPrinter({ duplex: flip })}
      />
      <div class="fields">
        <NumberField
          label="Move backs right, mm"
          value={back_right}
          placeholder="0"
          {...offsetRange}
          onChange={(value) => setPrinter({ back_right: value })}
        />
        <NumberField
          label="Move backs down, mm"
          value={back_down}
          placeholder="0"
          {...offsetRange}
          onChange={(value) => setPrinter({ back_down: value })}
        />
        <button onClick={calibrate}>Line up the backs…</button>
      </div>
      {isCalibrating.value && <Calibration session={session} onClose={() => (isCalibrating.value = false)} />}
    </>
  );
}
