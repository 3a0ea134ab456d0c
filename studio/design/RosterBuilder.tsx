// Chooses an army from a faction's list. The points and limits are the engine's.
import type { VNode } from "preact";
import type { Value } from "../edit/values";
import type { Roster, UnitOption, UnitType } from "../engine/protocol";
import { Check } from "../ui/controls";
import { count, plain } from "../ui/words";
import { useEngine } from "./asking";
import { isAt, spotOf } from "./design";
import { Form } from "./forms/Field";
import { Notes } from "./forms/Notes";
import { nameKey } from "./items";
import type { Slot } from "./slot";

/** "2 x flamer" */
function counted(text: string): [times: number, name: string] {
  const [, times, name = text] = /^\s*(\d+)\s*[x×]\s*(.*)$/i.exec(text) ?? [];
  return [Number(times ?? 1), name];
}

const namesOf = ({ id, title, adds }: UnitOption): string[] => [id, title, ...adds].filter(Boolean);

function optionTitle({ id, title, adds, removes }: UnitOption): string {
  if (title || adds.length === 0) return title || plain(id);
  const listed = (names: string[]): string => names.map(plain).join(", ");
  return removes.length > 0 ? `${listed(adds)} in place of ${listed(removes)}` : `Add ${listed(adds)}`;
}

function Stepper({
  label,
  value,
  least,
  most,
  onChange,
}: {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange(value: number): void;
}): VNode {
  return (
    <span class="stepper" role="group" aria-label={label}>
      <button aria-label={`Fewer: ${label}`} disabled={value <= least} onClick={() => onChange(value - 1)}>
        −
      </button>
      <output>{value}</output>
      <button aria-label={`More: ${label}`} disabled={value >= most} onClick={() => onChange(value + 1)}>
        +
      </button>
    </span>
  );
}

/** A unit may be written as its type's name alone, until there is more to say. */
function Chosen({ unit, types, points }: { unit: Slot; types: UnitType[]; points: number | undefined }): VNode {
  const isBare = unit.node?.kind !== "table";
  const [times, name] = isBare ? counted(unit.text) : [Number(unit.at("count").text || 1), unit.at("type").text];
  const type = types.find(({ id, title }) => [id, title].some((own) => nameKey(own) === nameKey(name)));
  const set = (key: string, value: Value | undefined): void =>
    isBare ? unit.set({ type: name, count: times > 1 ? times : undefined, [key]: value }) : unit.at(key).set(value);
  const taken = unit
    .at("take")
    .items()
    .map(({ text }) => text);
  const isOf = (option: UnitOption, text: string): boolean =>
    option ===
    (type?.options.find(({ id }) => id === counted(text)[1]) ??
      type?.options.find((other) =>
        namesOf(other)
          .map(nameKey)
          .includes(nameKey(counted(text)[1])),
      ));
  const take = (option: UnitOption, number: number): void => {
    const at = taken.findIndex((text) => isOf(option, text));
    const own = at < 0 ? namesOf(option)[0] : counted(taken[at] ?? "")[1];
    const list = taken.filter((text) => !isOf(option, text));
    if (number > 0) list.splice(at < 0 ? list.length : at, 0, number > 1 ? `${number} x ${own}` : `${own}`);
    set("take", list.length > 0 ? list : undefined);
  };
  const title = unit.at("title").text || (type?.title ?? name);
  return (
    <li class="panel">
      <div class="line">
        <strong class="label">{title}</strong>
        <span class="points">{points === undefined ? "" : `${points} pts`}</span>
        <Stepper
          label={title}
          value={times}
          least={1}
          most={1000}
          onChange={(number) => set("count", number > 1 ? number : undefined)}
        />
        <button class="quiet" aria-label={`Remove ${title}`} onClick={() => unit.set(undefined)}>
          ×
        </button>
      </div>
      {type?.options.map((option, i) => {
        const number = taken.filter((text) => isOf(option, text)).reduce((sum, text) => sum + counted(text)[0], 0);
        return (
          <div key={i} class="line option">
            <Check checked={number > 0} onChange={(isOn) => take(option, isOn ? 1 : 0)}>
              {optionTitle(option)}{" "}
              <span class="help">{option.points >= 0 ? `+${option.points}` : option.points} pts</span>
            </Check>
            {option.max > 1 && number > 0 && (
              <Stepper
                label={optionTitle(option)}
                value={number}
                least={0}
                most={option.max}
                onChange={(more) => take(option, more)}
              />
            )}
          </div>
        );
      })}
      <Notes design={unit.design} notes={unit.design.findingsAt(unit)} />
      {!isBare && <Form slot={unit} what="a unit in a roster" without={["type", "take", "count"]} first={[]} />}
    </li>
  );
}

function Totals({ chosen, limit }: { chosen: NonNullable<Roster["chosen"]>; limit: number }): VNode {
  const over = chosen.points - limit;
  const range = (least: number, most: number | null): string =>
    most === null ? `${least}+` : most === least ? `${least}` : `${least}–${most}`;
  return (
    <div class="totals" role="status">
      <strong class={over > 0 ? "fault" : ""}>
        {chosen.points}
        {limit < Infinity && ` of ${limit}`} points{over > 0 && `: ${over} over`}
      </strong>
      {limit < Infinity && <progress aria-label="Points spent" max={limit} value={chosen.points} />}
      <span>{count(chosen.figures, "figure")}</span>
      {chosen.limits.map(({ keyword, count: number, least, most }) => {
        const fault = number < least ? ", too few" : number > (most ?? number) ? ", too many" : "";
        return (
          <span key={keyword} class={fault ? "limit fault" : "limit"}>
            {keyword}: {number} of {range(least, most)}
            {fault}
          </span>
        );
      })}
    </div>
  );
}

export function RosterBuilder({ roster, id }: { roster: Slot; id: string }): VNode {
  const [faction, list] = [roster.at("faction").text, roster.at("units")];
  const { answer, files, fault } = useEngine(roster.design.session, (engine) => engine.ask("roster", { id, faction }), [
    id,
    faction,
  ]);
  const types = answer?.types ?? [];
  const pointsOf = (unit: Slot): number | undefined => {
    const own = answer?.chosen?.units.filter(({ place }) => place && files && isAt(spotOf(files, place), unit)) ?? [];
    return own.length > 0 ? own.reduce((sum, { points }) => sum + points, 0) : undefined;
  };
  const roles = [...new Set(types.map(({ keywords }) => keywords[0] ?? ""))];
  return (
    <div class="roster">
      {answer?.chosen && <Totals chosen={answer.chosen} limit={Number(roster.at("max_points").text || Infinity)} />}
      <section aria-label="The army list">
        <h3>Army list</h3>
        {types.length === 0 && (
          <p class="help">
            {fault ??
              (answer ? "There are no unit types to choose from. Add some, with their points." : "Reading the list…")}
          </p>
        )}
        {roles.map((role) => (
          <ul key={role} class="entries">
            {role && <li class="label">{role}</li>}
            {types
              .filter(({ keywords }) => (keywords[0] ?? "") === role)
              .map((type) => (
                <li key={type.id}>
                  <button onClick={() => list.append({ type: type.id })}>
                    <strong>Add {type.title}</strong>
                    <span>
                      {type.points} pts, {count(type.figures, "figure")}
                    </span>
                  </button>
                </li>
              ))}
          </ul>
        ))}
      </section>
      <section aria-label="The roster">
        <h3>Chosen</h3>
        <ul class="stack-list">
          {list.items().map((unit, i) => (
            <Chosen key={i} unit={unit} types={types} points={pointsOf(unit)} />
          ))}
        </ul>
        {list.items().length === 0 && <p class="help">Nothing yet. Choose units from the list.</p>}
      </section>
    </div>
  );
}
