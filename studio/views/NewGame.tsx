import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { startKit } from "../opening";
import { Dialog, FormEnd, put } from "../ui/Dialog";

/** Each is in starter/. */
const starts = [
  ["skirmish", "A skirmish", "Your own rules and dice, two small forces, cards and a scenario."],
  ["club", "A club night", "For rules that you bought: a scenario, secret briefings, forces and a crib sheet."],
  ["army", "An army game", "Army lists with weapons, options and points, and rosters chosen from them."],
  ["hex", "A hex game", "A hex map, counters and a combat results table."],
  ["cards", "A deck of cards", "Cards from a spreadsheet, with backs and a page of rules."],
  ["blank", "Nothing", "Only a title."],
] as const;

function NewGame({ close }: { close(): void }): VNode {
  const [title, start, fault] = [useSignal(""), useSignal<string>("skirmish"), useSignal("")];
  const submit = (event: Event): void => {
    event.preventDefault();
    if (title.value.trim() === "") return void (fault.value = "Give it a title. You can change it later.");
    close();
    startKit(title.value.trim(), start.value);
  };
  return (
    <Dialog title="A new game" isWide onClose={close}>
      <form onSubmit={submit}>
        <label class="field">
          <span>Its title</span>
          <input value={title} onInput={(event) => (title.value = event.currentTarget.value)} />
        </label>
        <fieldset>
          <legend>Start from</legend>
          <div class="tiles">
            {starts.map(([name, heading, help]) => (
              <label key={name}>
                <input type="radio" name="start" checked={start.value === name} onChange={() => (start.value = name)} />
                <strong>{heading}</strong> <span class="help">{help}</span>
              </label>
            ))}
          </div>
        </fieldset>
        <FormEnd fault={fault.value} verb="Start" onCancel={close} />
      </form>
    </Dialog>
  );
}

export const askForNewGame = (): Promise<unknown> => put((give) => <NewGame close={() => give()} />);
