import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SearchBox } from "../ui/controls";
import { type Chapter, type Manual, manual, manualPlace, openManual, searchManual } from "./manual";

function ChapterText({ chapter, pictures }: { chapter: Chapter; pictures: Manual["pictures"] }): VNode {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    for (const image of ref.current?.querySelectorAll("img") ?? [])
      image.src = pictures.get(image.dataset.picture ?? "") ?? "";
    const heading = ref.current?.querySelector<HTMLElement>(
      `[data-anchor="${CSS.escape(manualPlace.value?.anchor ?? "")}"]`,
    );
    (heading ?? ref.current)?.scrollIntoView();
    heading?.focus({ preventScroll: true });
  }, [chapter, manualPlace.value]);
  const follow = (event: MouseEvent): void => {
    const link = (event.target as Element).closest("a")?.dataset.manual;
    if (link === undefined) return;
    event.preventDefault();
    openManual(link.startsWith("#") ? chapter.name + link : link);
  };
  // The only HTML that the studio ever inserts, and none of it comes from a kit.
  const html = chapter.sections.map((section) => section.html).join("");
  return <article ref={ref} class="prose" onClick={follow} dangerouslySetInnerHTML={{ __html: html }} />;
}

function Entries({ entries }: { entries: { title: string; text: string; open(): void }[] }): VNode {
  if (entries.length === 0) return <p class="help">Nothing in the manual has all of those words.</p>;
  return (
    <ul class="entries">
      {entries.map(({ title, text, open }) => (
        <li key={title}>
          <button onClick={open}>
            <strong>{title}</strong>
            <span>{text}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function ManualPanel(): VNode {
  const query = useSignal("");
  const panel = useRef<HTMLElement>(null);
  // The keyboard goes to the manual as it opens, and back afterwards.
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.focus();
    return () => opener?.focus();
  }, []);
  const book = manual.value;
  const chapter = book?.chapters.find(({ name }) => name === manualPlace.value?.name);
  const open = (link: string) => (): void => {
    query.value = "";
    openManual(link);
  };
  const body = (loaded: Manual): VNode => {
    if (query.value.trim() === "" && chapter) return <ChapterText chapter={chapter} pictures={loaded.pictures} />;
    const contents = loaded.chapters.map(({ name, title, sections }) => ({
      title,
      text: sections
        .slice(1, 7)
        .map((section) => section.title)
        .join(" · "),
      open: open(name),
    }));
    const hits = (): typeof contents =>
      searchManual(loaded, query.value).map((hit) => ({
        title: [...new Set([hit.chapter.title, hit.section.title])].join(": "),
        text: hit.excerpt,
        open: open(`${hit.chapter.name}#${hit.section.anchor}`),
      }));
    return <Entries entries={query.value.trim() === "" ? contents : hits()} />;
  };
  return (
    <aside class="manual" aria-label="Manual" ref={panel} tabindex={-1}>
      <div class="toolbar">
        <SearchBox label="Search the manual" query={query} />
        {chapter && <button onClick={open("")}>Contents</button>}
        <button onClick={() => (manualPlace.value = null)}>Close</button>
      </div>
      <div class="scrolls" tabindex={0}>
        {book && body(book)}
      </div>
    </aside>
  );
}

export function ManualButton(): VNode {
  const isOpen = manualPlace.value !== null;
  return (
    <button aria-pressed={isOpen} onClick={() => (isOpen ? (manualPlace.value = null) : openManual())}>
      Manual
    </button>
  );
}
