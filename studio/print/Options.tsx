// Every option of `muster build`.
import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { reference } from "../engine/engine";
import { ownShops } from "../kit/files";
import type { Picked } from "../kit/incoming";
import type { Session } from "../session";
import { Check, FileButton, NumberField, type Option, Select } from "../ui/controls";
import { attempt } from "../ui/notices";
import { plain } from "../ui/words";
import { HouseRules, LookChoices } from "./choices";
import { Duplex } from "./Duplex";
import type { Order } from "./job";

const kindWords: Record<string, string> = {
  pack: "The pack, with everything in one",
  reference: "Quick-reference cards",
  odds: "Odds tables",
  handout: "Handouts",
  map: "Maps",
  army: "Army lists",
  roster: "Rosters",
  sheets: "Data sheets",
  deck: "Decks of cards",
  tools: "Rulers and templates",
  form: "Forms",
};

interface Props {
  session: Session;
  order: Signal<Order>;
}

// A pack is the usual thing only in the usual format.
function inFormat(order: Order, format: string): Order {
  const formats = reference.value?.formats ?? [];
  return {
    strict: order.strict,
    format,
    kinds: format === formats[0]?.name ? ["pack"] : [],
    shop: formats.find(({ name }) => name === format)?.shops ? order.shop : undefined,
  };
}

function ShopChoice({ session, order }: Props): VNode {
  const shops = reference.value?.shops ?? [];
  const own = ownShops(session.kit.files.value).filter((name) => shops.every((shop) => shop.name !== name));
  const choose = (shop: string): void => {
    const format = shops.find(({ name }) => name === shop)?.format ?? "press";
    order.value = shop ? { ...inFormat(order.value, format), shop } : { ...order.value, shop: undefined };
  };
  return (
    <>
      <Select
        label="Print shop"
        value={order.value.shop ?? ""}
        options={[
          ["", "None in particular"],
          ...shops.map(({ name, title }): Option => [name, title]),
          ...own.map((name): Option => [name, plain(name)]),
        ]}
        onChange={choose}
      />
      {order.value.shop && <p class="help">Margins, ink, blank pages and the order of backs will suit this shop.</p>}
    </>
  );
}

function FormatChoices({ order }: Pick<Props, "order">): VNode {
  const formats = reference.value?.formats ?? [];
  const { format: name, dpi, ink_limit, profile } = order.value;
  const format = formats.find((other) => other.name === name);
  const set = (change: Partial<Order>): void => void (order.value = { ...order.value, ...change });
  const takeProfile = async ([picked]: Picked[]): Promise<void> => {
    if (picked) set({ profile: { name: picked.path, bytes: new Uint8Array(await picked.file.arrayBuffer()) } });
  };
  const choose = (chosen: string): void => void (order.value = inFormat(order.value, chosen));
  return (
    <>
      <Select
        label="Format"
        value={name}
        options={formats.map((other) => [other.name, `${other.help} (${other.name})`])}
        onChange={choose}
      />
      {format?.raster && (
        <NumberField
          label="Dots per inch"
          value={dpi}
          placeholder="300"
          min={10}
          max={2400}
          onChange={(value) => set({ dpi: value })}
        />
      )}
      {format?.cmyk && (
        <div class="fields">
          <NumberField
            label="Most ink, in percent"
            value={ink_limit}
            min={100}
            max={400}
            onChange={(value) => set({ ink_limit: value })}
          />
          <FileButton accept=".icc,.icm" onPick={(picked) => attempt(takeProfile(picked))}>
            Choose the shop's colour profile
          </FileButton>
          {profile && (
            <Check checked onChange={() => set({ profile: undefined })}>
              Use {profile.name}
            </Check>
          )}
        </div>
      )}
    </>
  );
}

function Kinds({ session, order }: Props): VNode {
  const present = new Set(session.aids.value?.map(({ kind }) => kind));
  const kinds = ["pack", ...(reference.value?.kinds.filter((kind) => present.has(kind)) ?? [])];
  const chosen = order.value.kinds;
  const set = (wanted: string[]): void => void (order.value = { ...order.value, kinds: wanted });
  return (
    <fieldset>
      <legend>What to make</legend>
      <Check checked={chosen.length === 0} onChange={(isOn) => set(isOn ? [] : ["pack"])}>
        Each thing in a file of its own
      </Check>
      {kinds.map((kind) => (
        <Check
          key={kind}
          checked={chosen.includes(kind)}
          onChange={(isOn) => set(isOn ? [...chosen, kind] : chosen.filter((other) => other !== kind))}
        >
          {kindWords[kind] ?? plain(kind)}
        </Check>
      ))}
    </fieldset>
  );
}

export function Options({ session, order }: Props): VNode {
  return (
    <div class="options">
      <section>
        <h2>Look</h2>
        <div class="fields">
          <LookChoices session={session} />
        </div>
      </section>
      <details>
        <summary>Print shops, other formats, and single items</summary>
        <ShopChoice session={session} order={order} />
        <FormatChoices order={order} />
        <Kinds session={session} order={order} />
      </details>
      <details>
        <summary>The backs of cards and counters</summary>
        <Duplex session={session} />
      </details>
      <details>
        <summary>House rules</summary>
        <HouseRules
          session={session}
          settings={session.settings.value}
          onChange={(settings) => session.configure(settings)}
        />
      </details>
      <details>
        <summary>Checks</summary>
        <Check checked={order.value.strict ?? false} onChange={(strict) => (order.value = { ...order.value, strict })}>
          Print nothing if there are warnings
        </Check>
        <NumberField
          label="Times the usual work to allow"
          value={session.settings.value.max_work}
          placeholder="1"
          min={1}
          max={1e6}
          onChange={(factor) => session.configure({ max_work: factor })}
        />
      </details>
    </div>
  );
}
