// Controls for one of the kit's procedures. They write the question, so the user sees the syntax but needs none.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Input, Item, Modifier } from "../engine/protocol";
import { Check, NumberField, Select } from "../ui/controls";
import { plain } from "../ui/words";
import type { Control } from "./Solving";

/** Steps for an ordinary input, or the ids of the modifiers that apply, each as often as it does. */
type Given = string | string[];

const firstGiven = (input: Input): Given => (input.modifiers.length > 0 ? [] : (input.values[0]?.steps ?? "1"));

function stepsOf(procedure: Item, given: Given[]): string {
  const text = (one: Given): string =>
    typeof one === "string" ? one.trim() || "0" : `[${one.map((id) => JSON.stringify(id)).join(", ")}]`;
  return `${procedure.id}(${given.map(text).join(", ")})`;
}

/** The name is one that no kit's constant is likely to have, since that would be set instead. */
function controlsOf(procedure: Item, given: Given[]): Control[] {
  const names = procedure.inputs.map(({ name }) => `${name}_tried`);
  return procedure.inputs.flatMap((input, i) => {
    if (input.modifiers.length > 0) return [];
    const name = `${input.name}_tried`;
    const values = input.values.length > 0 ? `[${input.values.map(({ steps }) => steps).join(", ")}]` : undefined;
    const [asked, steps] = [stepsOf(procedure, given), stepsOf(procedure, given.with(i, name))];
    const stepsWith = (other: string, value: string): string =>
      stepsOf(procedure, given.with(i, name).with(names.indexOf(other), value));
    return [{ label: plain(input.name), name, values, asked, steps, options: input.values, stepsWith }];
  });
}

function effectOf({ add, times }: Modifier): string {
  return [add !== "0" && (/^[−-]/.test(add) ? add : `+${add}`), times !== "1" && `×${times}`]
    .filter(Boolean)
    .join(", ");
}

function Modifiers({ input, ids, onChange }: { input: Input; ids: string[]; onChange(ids: string[]): void }): VNode {
  const set = (modifier: Modifier, times: number): void => {
    const isRival = (id: string): boolean =>
      times > 0 &&
      modifier.group !== "" &&
      input.modifiers.some((other) => other.id === id && other.group === modifier.group);
    onChange([...ids.filter((id) => id !== modifier.id && !isRival(id)), ...Array<string>(times).fill(modifier.id)]);
  };
  const control = (modifier: Modifier): VNode => {
    const times = ids.filter((id) => id === modifier.id).length;
    return modifier.max > 1 ? (
      <NumberField
        key={modifier.id}
        label={`${modifier.label} (${effectOf(modifier)} each)`}
        value={times}
        min={0}
        max={Math.min(modifier.max, 999)}
        onChange={(number) => set(modifier, number ?? 0)}
      />
    ) : (
      <Check key={modifier.id} checked={times > 0} onChange={(isOn) => set(modifier, Number(isOn))}>
        {modifier.label} <b>{effectOf(modifier)}</b>
      </Check>
    );
  };
  return (
    <fieldset>
      <legend title={input.name}>Modifiers</legend>
      {input.modifiers.map(control)}
    </fieldset>
  );
}

function InputControl({ input, given, onChange }: { input: Input; given: Given; onChange(given: Given): void }): VNode {
  if (typeof given !== "string") return <Modifiers input={input} ids={given} onChange={onChange} />;
  if (input.values.length > 0)
    return (
      <Select
        label={plain(input.name)}
        value={given}
        options={input.values.map(({ steps, label }) => [steps, label])}
        onChange={onChange}
      />
    );
  return (
    <label class="field">
      <span>{plain(input.name)}</span>
      <input value={given} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

interface Props {
  procedures: Item[];
  steps: string;
  onChange(steps: string, controls: Control[]): void;
}

export function Procedure({ procedures, steps, onChange }: Props): VNode {
  const choice = useSignal<{ id: string; given: Given[] }>({ id: "", given: [] });
  const { id, given } = choice.value;
  // Once the question has been typed over, the controls no longer speak for it.
  const procedure = procedures.find((other) => other.id === id && stepsOf(other, given) === steps);
  const choose = (chosen: Item | undefined, values = chosen?.inputs.map(firstGiven) ?? []): void => {
    choice.value = { id: chosen?.id ?? "", given: values };
    if (chosen) onChange(stepsOf(chosen, values), controlsOf(chosen, values));
  };
  return (
    <div class="procedure">
      <Select
        label="Or choose from the kit"
        value={procedure?.id ?? ""}
        options={[["", "A procedure…"], ...procedures.map((other): [string, string] => [other.id, other.title])]}
        onChange={(chosen) => choose(procedures.find((other) => other.id === chosen))}
      />
      {procedure?.inputs.map((input, i) => (
        <InputControl
          key={input.name}
          input={input}
          given={given[i] ?? ""}
          onChange={(one) => choose(procedure, given.with(i, one))}
        />
      ))}
    </div>
  );
}
