import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { PageSize, Passage } from "../engine/protocol";
import { LookChoices, SecretBand } from "../print/choices";
import type { Session } from "../session";
import { Select } from "../ui/controls";
import { attempt, notify } from "../ui/notices";
import { capitalised, count } from "../ui/words";
import { Preview, type Slot } from "./preview";
import { Walk } from "./walk";

interface PageProps {
  session: Session;
  preview: Preview;
  index: number;
  size: PageSize;
  /** Of the widest page, so that all are to one scale. */
  widest: number;
  marked: Passage | undefined;
}

async function toSource(session: Session, preview: Preview, page: number, x: number, y: number): Promise<void> {
  const place = await preview.sourceAt(page, x, y);
  if (session.has(place)) session.reveal(place);
  else notify("Nothing that you wrote is just there. Choose some of the kit's own words.");
}

function Marker({ passage, size }: { passage: Passage; size: PageSize }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [passage]);
  const across = (points: number): string => `${(100 * points) / size.width}%`;
  const down = (points: number): string => `${(100 * points) / size.height}%`;
  const style = {
    left: across(passage.x),
    top: down(passage.y),
    width: across(passage.width),
    height: down(passage.height),
  };
  return <div class="passage" ref={box} style={style} />;
}

/** Left and Right move the mark, so that Up and Down still scroll. */
function walkByKey(event: KeyboardEvent, session: Session, preview: Preview, walk: Walk): void {
  const [mark, frame] = [walk.mark, event.currentTarget as HTMLElement];
  const isInSight = (page: Element): boolean =>
    page.getBoundingClientRect().bottom > frame.getBoundingClientRect().top + 50;
  const step = (by: 1 | -1): void => attempt(walk.step(by, [...frame.querySelectorAll(".page")].findIndex(isInSight)));
  if (event.key === "Enter" && mark) {
    const { x, y, width, height } = mark.passage;
    attempt(toSource(session, preview, mark.page, x + width / 2, y + height / 2));
  } else if (event.key === "Enter" || (mark && event.key === "ArrowRight")) step(1);
  else if (mark && event.key === "ArrowLeft") step(-1);
  else if (mark && event.key === "Escape") walk.end();
  else return;
  event.preventDefault();
}

function Page({ session, preview, index, size, widest, marked }: PageProps): VNode {
  const [canvas, words] = [useRef<HTMLCanvasElement>(null), useRef<HTMLParagraphElement>(null)];
  useEffect(() => {
    if (!canvas.current || !words.current) return;
    const slot: Slot = { canvas: canvas.current, words: words.current };
    const observer = new IntersectionObserver(
      (entries) => {
        const isNear = entries.at(-1)?.isIntersecting;
        // A long book would otherwise hold gigabytes of pixels.
        if (!isNear) Object.assign(slot, { drawn: undefined }).canvas.width = 0;
        preview.watch(index, isNear ? slot : undefined);
      },
      { root: slot.canvas.closest(".scrolls"), rootMargin: "60% 0px" },
    );
    observer.observe(slot.canvas);
    return () => {
      observer.disconnect();
      preview.watch(index, undefined);
    };
  }, [preview, index]);
  const onClick = ({ offsetX, offsetY }: MouseEvent): void => {
    const scale = size.width / (canvas.current?.clientWidth ?? 1);
    attempt(toSource(session, preview, index, offsetX * scale, offsetY * scale));
  };
  return (
    <div
      class="page"
      style={{ width: `${(100 * size.width) / widest}%`, aspectRatio: `${size.width} / ${size.height}` }}
    >
      <canvas ref={canvas} width={0} role="img" aria-label={`Page ${index + 1}`} onClick={onClick} />
      <p ref={words} class="unseen" />
      {marked && <Marker passage={marked} size={size} />}
    </div>
  );
}

function Obstacle({ session, preview }: { session: Session; preview: Preview }): VNode | null {
  const isListed = session.aids.value !== null;
  const obstacle = isListed ? preview.obstacle.value : (session.checkFault.value ?? session.checked.value?.findings[0]);
  if (!obstacle) return null;
  const lead = preview.shown.value ? "These are the last good pages." : "There are no pages yet.";
  const retry = (): void => {
    preview.refresh();
    void session.check();
  };
  const place = typeof obstacle === "string" ? null : obstacle.place;
  return (
    <div class="band stale" role="status">
      <span>
        <strong>{lead}</strong> {typeof obstacle === "string" ? obstacle : `${capitalised(obstacle.message)}.`}
      </span>
      {typeof obstacle === "string" && <button onClick={retry}>Try again</button>}
      {session.has(place) && <button onClick={() => session.reveal(place)}>Show me</button>}
    </div>
  );
}

const zooms = ["50", "75", "100", "150", "200"];

export function Pages({ session }: { session: Session }): VNode {
  const preview = useMemo(() => new Preview(session), [session]);
  const walk = useMemo(() => new Walk(preview), [preview]);
  const mark = walk.mark;
  useEffect(() => () => preview.close(), [preview]);
  const [zoom, stack] = [useSignal("100"), useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const observer = new ResizeObserver(() => void preview.work());
    if (stack.current) observer.observe(stack.current);
    return () => observer.disconnect();
  }, [preview]);
  const [audience, aid, shown] = [preview.audience.value, preview.aid.value, preview.shown.value];
  useEffect(() => void stack.current?.parentElement?.scrollTo(0, 0), [shown?.key]);
  const found = preview.found.value;
  useEffect(() => {
    const [page, frame] = [
      found && stack.current?.children[found.page]?.getBoundingClientRect(),
      stack.current?.parentElement,
    ];
    const down = found && page && frame ? page.top + found.share * page.height - frame.getBoundingClientRect().top : 0;
    if (frame && (down < 0 || down > 0.7 * frame.clientHeight)) frame.scrollBy(0, down - 0.25 * frame.clientHeight);
  }, [found]);
  const widest = Math.max(...(shown?.sizes.map(({ width }) => width) ?? []));
  const audiences = session.outline.value?.audiences ?? [];
  const isEmpty = session.aids.value !== null && !aid;
  return (
    <section class="pages" aria-label="Pages">
      <div class="toolbar fields">
        <Select
          label="Seen by"
          value={audience?.id ?? ""}
          options={audiences.map(({ id, title }) => [id, title])}
          onChange={(id) => preview.choose(id, aid?.stem ?? "")}
        />
        <Select
          label="Show"
          value={aid?.stem ?? ""}
          options={preview.aids.value.map(({ stem, title }) => [stem, title])}
          onChange={(stem) => preview.choose(audience?.id ?? "", stem)}
        />
        <LookChoices session={session} />
        <Select
          label="Size"
          value={zoom.value}
          options={zooms.map((size) => [size, size === "100" ? "Fit" : `${size}%`])}
          onChange={(size) => (zoom.value = size)}
        />
      </div>
      {audience && aid?.audience === audience.id && <SecretBand session={session} audience={audience} />}
      <div class="over">
        <Obstacle session={session} preview={preview} />
      </div>
      <div
        class="scrolls"
        tabindex={0}
        role="group"
        aria-label={shown ? count(shown.sizes.length, "page") : "Pages"}
        aria-describedby="page-keys"
        onKeyDown={(event) => walkByKey(event, session, preview, walk)}
        onBlur={() => walk.end()}
      >
        <div class="stack" ref={stack} style={{ "--zoom": Number(zoom.value) / 100 }}>
          {shown?.sizes.map((size, index) => (
            <Page
              key={`${shown.key}/${index}`}
              {...{ session, preview, index, size, widest }}
              marked={mark?.page === index ? mark.passage : undefined}
            />
          ))}
          {isEmpty && <p class="waiting">There is nothing to print yet. Add a rule, a unit or a deck.</p>}
          {!shown && !isEmpty && !preview.obstacle.value && !session.checked.value && (
            <p class="waiting">Setting the pages…</p>
          )}
        </div>
      </div>
      <p id="page-keys" class="page-keys help" aria-live="polite">
        {mark
          ? `“${mark.passage.text.trim()}”: Enter goes to its source. ← and → move on.`
          : "Press Enter to choose some words, and go to where you wrote them."}
      </p>
    </section>
  );
}
