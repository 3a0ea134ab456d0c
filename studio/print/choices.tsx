// Choices that the pages, the odds and printing share.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { follow } from "../editor/keys";
import { reference } from "../engine/engine";
import type { Audience, Settings } from "../engine/protocol";
import { houseRules } from "../kit/files";
import type { Session } from "../session";
import { Check, type Option, Select } from "../ui/controls";
import { plain } from "../ui/words";

/** One of the usual sizes, or else measurements or a theme's name for them. */
function PaperChoice({ session, usual }: { session: Session; usual: Option[] }): VNode {
  const { paper = "" } = session.settings.value;
  const wantsOther = useSignal(false);
  const isOther = wantsOther.value || usual.every(([name]) => name !== paper);
  const choose = (name: string): void => {
    wantsOther.value = name === "other";
    session.configure({ paper: wantsOther.value ? "" : name });
  };
  return (
    <>
      <Select
        label="Paper"
        value={isOther ? "other" : paper}
        options={[...usual, ["other", "Another size…"]]}
        onChange={choose}
      />
      {isOther && (
        <label class="field">
          <span>Measurements, or the theme's name for them</span>
          <input
            defaultValue={paper}
            size={12}
            placeholder="6 x 9 in"
            onChange={(event) => session.configure({ paper: event.currentTarget.value.trim() })}
          />
        </label>
      )}
    </>
  );
}

export function LookChoices({ session }: { session: Session }): VNode {
  const choicesOf = (key: string): string[] => follow(reference.value, "kit", ["kit", key]).key?.choices ?? [];
  const options = (names: string[]): Option[] => [
    ["", "The kit's"],
    ...names.map((name): Option => [name, plain(name)]),
  ];
  const { theme = "" } = session.settings.value;
  return (
    <>
      <Select
        label="Theme"
        value={theme}
        options={options(session.themes(choicesOf("theme")))}
        onChange={(name) => session.configure({ theme: name })}
      />
      <PaperChoice session={session} usual={options(choicesOf("paper"))} />
    </>
  );
}

export const isPublic = (session: Session, audience: Audience): boolean =>
  audience.id === session.outline.value?.audiences[0]?.id;

export function SecretBand({ session, audience }: { session: Session; audience: Audience }): VNode | null {
  return isPublic(session, audience) ? null : <p class="band secret">Secret. Only for: {audience.title}</p>;
}

interface HouseProps {
  session: Session;
  settings: Settings;
  onChange(settings: Settings): void;
}

function Constants({ session, settings: { settings = [] }, onChange }: HouseProps): VNode | null {
  const constants = session.outline.value?.items.filter(({ section }) => section === "constants") ?? [];
  const chosen = useSignal("");
  const constant = constants.find(({ id }) => id === chosen.value) ?? constants[0];
  if (!constant) return null;
  const without = (id: string): string[] => settings.filter((setting) => !setting.startsWith(`${id}=`));
  const add = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    onChange({ settings: [...without(constant.id), `${constant.id}=${new FormData(form).get("value") as string}`] });
    form.querySelector("input")?.select();
  };
  return (
    <>
      <form class="fields" onSubmit={add}>
        <Select
          label="Change a number"
          value={constant.id}
          options={constants.map(({ id }) => [id, plain(id)])}
          onChange={(id) => (chosen.value = id)}
        />
        <label class="field">
          <span>To</span>
          <input name="value" required size={6} placeholder={constant.value} />
        </label>
        <button>Change</button>
      </form>
      {settings.map((setting) => (
        <Check
          key={setting}
          checked
          onChange={() => onChange({ settings: settings.filter((other) => other !== setting) })}
        >
          {plain(setting.split("=", 1)[0] ?? "")} is {setting.slice(setting.indexOf("=") + 1)}
        </Check>
      ))}
    </>
  );
}

export function HouseRules(props: HouseProps): VNode {
  const [paths, overlays] = [houseRules(props.session.kit.files.value), props.settings.overlays ?? []];
  const set = (path: string, isOn: boolean): void =>
    props.onChange({ overlays: paths.filter((other) => (other === path ? isOn : overlays.includes(other))) });
  return (
    <div class="house-rules">
      {paths.map((path) => (
        <Check key={path} checked={overlays.includes(path)} onChange={(isOn) => set(path, isOn)}>
          Use {path}
        </Check>
      ))}
      {paths.length === 0 && (
        <p class="help">To try other tables or procedures, write them in a new file such as house/my-rule.toml.</p>
      )}
      <Constants {...props} />
    </div>
  );
}
