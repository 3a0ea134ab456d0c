// Keeps the pages of one aid up with the kit. Only those near the screen are drawn, one at a time, so that a new
// edit never waits behind more than one.
import { computed, effect, signal } from "@preact/signals";
import { engines } from "../engine/engine";
import { oneAtATime } from "../engine/latest";
import type { Aid, Finding, PageSize, Place } from "../engine/protocol";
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
  drawn?: { shown: Shown; width: number };
}

const keyOf = (aid: Aid | undefined): string => (aid ? `${aid.audience}/${aid.stem}` : "");

export class Preview {
  private readonly choice = signal({ audience: "", stem: "" });
  readonly audience = computed(() => {
    const all = this.session.outline.value?.audiences ?? [];
    return all.find(({ id }) => id === this.choice.value.audience) ?? all[0];
  });
  /** The audience's own aids, and then those that everyone has. */
  readonly aids = computed(() => {
    const of = (id: string | undefined): Aid[] => this.session.aids.value?.filter((aid) => aid.audience === id) ?? [];
    return [...new Set([this.audience.value?.id, this.session.outline.value?.audiences[0]?.id])].flatMap(of);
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
  private isStale = true;
  private readonly stop: () => void;

  constructor(private readonly session: Session) {
    // Its worker starts while another finds what aids there are.
    engines.pages.about(session.snapshot.peek());
    this.stop = effect(() => {
      void [session.snapshot.value, this.key.value];
      this.refresh();
    });
  }

  close(): void {
    this.stop();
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

  readonly work = oneAtATime(async () => {
    try {
      if (this.isStale) await this.layOut();
      // Even with another edit waiting, or steady typing would never reach the page.
      if (await this.drawOne()) void this.work();
    } catch (why) {
      this.obstacle.value = faultText(why);
    }
  });

  private async layOut(): Promise<void> {
    this.isStale = false;
    const aid = this.aid.peek();
    if (!aid) return;
    const { findings, value } = await engines.pages
      .about(this.session.snapshot.peek())
      .ask("pages", { audience: aid.audience, stem: aid.stem });
    this.obstacle.value = value
      ? null
      : (findings.find(({ severity }) => severity === "error") ?? "The kit has errors.");
    if (value && (value.is_new || this.last.peek()?.key !== keyOf(aid)))
      this.last.value = { key: keyOf(aid), sizes: value.sizes };
  }

  private async drawOne(): Promise<boolean> {
    const shown = this.shown.peek();
    const isDue = (slot: Slot): boolean =>
      widthOf(slot) > 0 && (slot.drawn?.shown !== shown || slot.drawn.width !== widthOf(slot));
    const [next] = [...this.near]
      .filter(([, slot]) => isDue(slot))
      .sort(([, a], [, b]) => distanceFromMiddle(a) - distanceFromMiddle(b));
    if (!shown || !next) return false;
    const [page, slot] = next;
    const width = widthOf(slot);
    const { reply, parts } = await engines.pages.exchange("draw", { page, width });
    if (this.near.get(page) !== slot || this.shown.peek() !== shown) return true;
    slot.drawn = { shown, width };
    if (reply && parts[0]) {
      Object.assign(slot.canvas, { width: reply.width, height: reply.height });
      slot.canvas
        .getContext("2d")
        ?.putImageData(new ImageData(new Uint8ClampedArray(parts[0].buffer), reply.width), 0, 0);
      slot.words.textContent = reply.text;
    }
    return true;
  }
}

/** Cairo puts each letter on a whole pixel, which would space type unevenly at a coarse screen's own size. */
function widthOf({ canvas }: Slot): number {
  return Math.min(widestDrawing, Math.round(canvas.clientWidth * Math.max(2, devicePixelRatio)));
}

function distanceFromMiddle({ canvas }: Slot): number {
  const { top, bottom } = canvas.getBoundingClientRect();
  return Math.abs(top + bottom - innerHeight);
}
