// The manual, which the build has already made into HTML.
import { signal } from "@preact/signals";
import { latePayload } from "../payload";
import { unpack } from "../unpack";

export interface Section {
  anchor: string;
  title: string;
  html: string;
  text: string;
}

export interface Chapter {
  /** As links spell it: "kits.md". */
  name: string;
  title: string;
  sections: Section[];
}

export interface Manual {
  chapters: Chapter[];
  pictures: Map<string, string>;
}

export interface Hit {
  chapter: Chapter;
  section: Section;
  excerpt: string;
}

export const manual = signal<Manual | null>(null);
/** The place that is open, or nothing if the manual is shut. An empty name is its contents. */
export const manualPlace = signal<{ name: string; anchor: string } | null>(null);

async function load(): Promise<void> {
  const files = unpack(await latePayload("manual"));
  const chapters = JSON.parse(new TextDecoder().decode(files.get("chapters.json"))) as Chapter[];
  const pictures = [...files].map(([path, bytes]) => [path, URL.createObjectURL(new Blob([bytes]))] as const);
  manual.value = { chapters, pictures: new Map(pictures) };
}

/** Takes a link as the manual writes them: "kits.md#prose". */
export function openManual(link = ""): void {
  const [name = "", anchor = ""] = link.split("#");
  if (!manual.peek()) void load();
  manualPlace.value = { name, anchor };
}

/** Sections that have every word, those with most of them in their titles first. */
export function searchManual({ chapters }: Manual, query: string): Hit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const hits = chapters.flatMap((chapter) =>
    chapter.sections.flatMap((section) => {
      const [title, text] = [section.title.toLowerCase(), section.text.toLowerCase()];
      if (!words.every((word) => title.includes(word) || text.includes(word))) return [];
      const score = words.reduce(
        (sum, word) => sum + (title.includes(word) ? 20 : 0) + Math.min(9, text.split(word).length),
        0,
      );
      const start = text.lastIndexOf(" ", Math.max(0, text.indexOf(words[0] ?? "") - 50)) + 1;
      return [
        { chapter, section, score, excerpt: `${start > 0 ? "…" : ""}${section.text.slice(start, start + 160)}…` },
      ];
    }),
  );
  return hits.sort((a, b) => b.score - a.score).slice(0, 30);
}
