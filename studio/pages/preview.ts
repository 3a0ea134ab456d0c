// Keeps the pages of one aid up with the kit. Only those near the screen are drawn, one at a time, so that a new
// edit never waits behind more than one.
import { computed, effect, signal, untracked } from "@preact/signals";
import { aidFor, linesOf } from "../design/aids";
import type { Spot } from "../design/items";
import { engines } from "../engine/engine";
import { oneAtATime } from "../engine/latest";
import type { Aid, Audience, Bytes, Drawing, Finding, PageSize, Passage, Place } from "../engine/protocol";
import type { Session } from "../session";
import { faultText } from "../ui/notices";

const widestDrawing = 2400;

export interface Shown {
  key: string;
  sizes: PageSize[];
}

/** A page on the screen. */
export interface Slot {
  canvas: HTMLCanvasElement;
  /** Its words, for a screen reader. */
  words: HTMLElement;
  drawn?: { shown: Shown; width: number; number: number };
}

let drawings = 0;

const keyOf = (aid: Aid | undefined): string => (aid ? `${aid.audience}/${aid.stem}` : "");

export class Preview {
  private readonly choice = signal({ audience: "", stem: "" });
  /** Shown until the whole list has been made, which takes far longer. */
  private readonly first = signal<Aid | null>(null);
  private readonly all = computed(() => this.session.aids.value ?? (this.first.value ? [this.first.value] : []));
  readonly audience = computed(() => {
    const all = this.session.outline.value?.audiences ?? [];
    const withId = (wanted: string | undefined): Audience | undefined => all.find(({ id }) => id === wanted);
    return withId(this.choice.value.audience) ?? withId(this.all.value[0]?.audience) ?? all[0];
  });
  /** The audience's own aids, and then those that everyone has. */
  readonly aids = computed(() => {
    const everyone = this.session.outline.value?.audiences[0]?.id ?? this.first.value?.audience;
    const of = (id: string | undefined): Aid[] => this.all.value.filter((aid) => aid.audience === id);
    return [...new Set([this.audience.value?.id, everyone])].flatMap(of);
  });
  readonly aid = computed(
    () => this.aids.value.find(({ stem }) => stem === this.choice.value.stem) ?? this.aids.value[0],
  );
  private readonly key = computed(() => keyOf(this.aid.value));

  private readonly last = signal<Shown | null>(null);
  /** Never another aid's pages, and so never another audience's. */
  readonly shown = computed(() => (this.last.value?.key === this.key.value ? this.last.value : null));
  /** Why the pages are not those of the kit as it is. */
  readonly obstacle = signal<Finding | string | null>(null);

  private readonly near = new Map<number, Slot>();
  /** The first page whose words the last edit changed. The next will probably change them too. */
  private lastEdited?: Slot;
  private isStale = true;
  /** Where on the pages the item being designed is. */
  readonly found = signal<{ page: number; share: number } | null>(null);
  private sought?: Spot;
  private followed?: Spot;
  private readonly stops: (() => void)[];

  constructor(private readonly session: Session) {
    this.stops = [
      effect(() => {
        void [session.snapshot.value, this.key.value];
        if (!session.isRoomy.value) this.refresh();
      }),
      effect(() => this.followItem()),
      effect(() => {
        this.sought = session.design.row.value ?? undefined;
        if (this.sought && !session.isRoomy.peek()) this.refresh();
      }),
    ];
  }

  close(): void {
    for (const stop of this.stops) stop();
  }

  /** Turns to an aid that prints the item being designed, as soon as there is one. */
  private followItem(): void {
    const [{ design, view }, all] = [this.session, this.all.value];
    const chosen = design.chosen.value;
    if (view.value !== "design" || chosen === this.followed) return;
    const aid = untracked(() => aidFor(String(chosen.path[0]), design.entry.value, all, this.aid.value));
    if (!aid) return;
    this.followed = chosen;
    this.sought = design.entry.peek();
    this.choose(aid.audience, aid.stem);
    if (!this.session.isRoomy.peek()) this.refresh();
  }

  choose(audience: string, stem: string): void {
    this.choice.value = { audience, stem };
  }

  refresh(): void {
    this.isStale = true;
    void this.work();
  }

  /** With no slot, the page has gone far from the screen. */
  watch(page: number, slot: Slot | undefined): void {
    if (slot) this.near.set(page, slot);
    else this.near.delete(page);
    void this.work();
  }

  /** In points, from the top left. */
  sourceAt(page: number, x: number, y: number): Promise<Place | null> {
    return engines.pages.ask("source", { page, x, y });
  }

  async passagesOf(page: number): Promise<Passage[]> {
    return (await engines.pages.ask("passages", { page })) ?? [];
  }

  readonly work = oneAtATime(async () => {
    try {
      // The drawing is asked for along with the layout, so that the worker does not wait on a busy page between
      // them. It is asked for even with another edit waiting, or steady typing would never reach the page.
      const isStale = this.isStale;
      const [, hasDrawn] = await Promise.all([isStale && this.layOut(), this.drawOne(isStale)]);
      if (hasDrawn) void this.work();
    } catch (why) {
      this.obstacle.value = faultText(why);
    }
  });

  private async layOut(): Promise<void> {
    this.isStale = false;
    const engine = engines.pages.about(this.session.snapshot.peek());
    const aid = this.aid.peek();
    if (!aid && !this.session.aids.peek()) this.first.value = await engine.ask("first_aid", {});
    if (!aid) return;
    const { findings, value } = await engine.ask("pages", { audience: aid.audience, stem: aid.stem });
    this.obstacle.value = value
      ? null
      : (findings.find(({ severity }) => severity === "error") ?? "The kit has errors.");
    if (value && (value.is_new || this.last.peek()?.key !== keyOf(aid)))
      this.last.value = { key: keyOf(aid), sizes: value.sizes };
    if (value && this.sought && !this.isStale) await this.seek(this.sought);
  }

  private async seek(spot: Spot): Promise<void> {
    this.sought = undefined;
    const lines = linesOf(this.session.design.files.peek(), spot);
    if (lines) this.found.value = await engines.pages.ask("find", lines);
  }

  private async drawOne(areAllDue: boolean): Promise<boolean> {
    const before = this.shown.peek();
    const isDue = (slot: Slot): boolean =>
      widthOf(slot) > 0 && (areAllDue || slot.drawn?.shown !== before || slot.drawn.width !== widthOf(slot));
    const rank = (slot: Slot): number => (slot === this.lastEdited && areAllDue ? -1 : distanceFromMiddle(slot));
    const [next] = [...this.near].filter(([, slot]) => isDue(slot)).sort(([, a], [, b]) => rank(a) - rank(b));
    if (!before || !next) return false;
    const [page, slot] = next;
    const [width, number, over] = [widthOf(slot), ++drawings, slot.drawn];
    const { reply, parts } = await engines.pages.exchange("draw", { page, width, drawing: number, over: over?.number });
    const shown = this.shown.peek();
    // A patch fits only the pixels that it was made for.
    if (this.near.get(page) !== slot || shown?.key !== before.key || slot.drawn !== over) return true;
    slot.drawn = { shown, width, number };
    if (!reply) return true;
    if (over && reply.text !== slot.words.textContent && (areAllDue || !this.lastEdited)) this.lastEdited = slot;
    else if (areAllDue) this.lastEdited = undefined;
    paintPatch(slot.canvas, reply, parts[0]);
    if (slot.words.textContent !== reply.text) slot.words.textContent = reply.text;
    return true;
  }
}

export function paintPatch(
  canvas: HTMLCanvasElement,
  { width, height, patch }: Drawing,
  pixels: Bytes | undefined,
): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  if (!pixels) return;
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), patch.width);
  canvas.getContext("2d")?.putImageData(image, patch.left, patch.top);
}

/** Cairo puts each letter on a whole pixel, which would space type unevenly at a coarse screen's own size. */
function widthOf({ canvas }: Slot): number {
  return Math.min(widestDrawing, Math.round(canvas.clientWidth * Math.max(2, devicePixelRatio)));
}

function distanceFromMiddle({ canvas }: Slot): number {
  const { top, bottom } = canvas.getBoundingClientRect();
  return Math.abs(top + bottom - innerHeight);
}
