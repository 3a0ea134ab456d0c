// Rewrites the names of items where they stand in steps, prose and lists.
import type { Reference } from "../engine/protocol";
import { nameKey, sectionNamed } from "./items";

export interface Renaming {
  section: string;
  id: string;
  newId: string;
  title: string;
  newTitle: string;
  /** Whether {{ show ID }} and links mean this item, and not another kind's with the same id. */
  isShown: boolean;
}

export interface Surroundings {
  /** The inputs and axes of the item that holds the text, which hide constants of those names. */
  locals: string[];
  /** Whether it reads stats by their bare names. */
  readsStats: boolean;
}

const tokens = /"[^"\n]*"|'[^'\n]*'|“[^”\n]*”|#.*|[\p{L}\p{N}_]+/gu;
const namingDirectives = /^(\s*(?:show|mark|page|case)\s+)([\w-]+)/;

export class Mentions {
  constructor(
    private readonly reference: Reference,
    private readonly renamings: Renaming[],
  ) {}

  /** A name by itself, as in "Rifle", "2 x rifle" or "Tough(3)". */
  name(text: string, sections: string[]): string {
    const [, before = "", name = "", after = ""] =
      /^(\s*(?:\d+\s*[x×]\s*)?)(.*?)(\s*(?:\(.*\))?\s*)$/is.exec(text) ?? [];
    const whole = this.bare(text, sections);
    return whole !== text ? whole : before + this.bare(name, sections) + after;
  }

  /** A spreadsheet's cell may hold several. */
  names(text: string, sections: string[]): string {
    const whole = this.name(text, sections);
    return whole !== text ? whole : text.replace(/(?:[^,\n(]|\([^)]*\))+/g, (part) => this.name(part, sections));
  }

  /** The id of something to show. */
  shown(id: string): string {
    return this.renamings.find((renaming) => renaming.isShown && renaming.id === id)?.newId ?? id;
  }

  prose(text: string, around: Surroundings): string {
    return text.replace(/`[^`\n]*`|\{\{(.*?)\}\}|\]\(#([\w-]+)\)/gs, (all, inner?: string, link?: string) => {
      if (link !== undefined) return `](#${this.shown(link)})`;
      if (inner === undefined) return all;
      if (namingDirectives.test(inner))
        return `{{${inner.replace(namingDirectives, (_, start: string, id: string) => start + this.shown(id))}}}`;
      const [, start = "", word = "", rest = ""] = /^(\s*(\w+)\s+)(?=[\w"(])(.*)$/s.exec(inner) ?? [];
      if (word === "icon") return `{{${start}${this.name(rest, ["icons"])}}}`;
      if (["index", "piece", "across"].includes(word)) return all;
      return this.reference.directives.includes(word)
        ? `{{${start}${this.steps(rest, around)}}}`
        : `{{${this.steps(inner, around)}}}`;
    });
  }

  steps(text: string, { locals, readsStats }: Surroundings): string {
    const set = text.matchAll(/(?<![.\w])(\w+)\s*[+-]?=(?!=)|\b(?:for|tally)\s+(\w+)/g);
    const hidden = new Set([...locals, ...Array.from(set, (found) => found[1] ?? found[2])]);
    return text.replace(tokens, (word, at: number) => {
      const [before, after] = [
        text.slice(Math.max(0, at - 80), at),
        text.slice(at + word.length, at + word.length + 20),
      ];
      if (/^["'“]/.test(word)) {
        const isAbility = /\b(has|rating)\(.*,\s*$/.test(before);
        return isAbility ? word.charAt(0) + this.bare(word.slice(1, -1), ["abilities"]) + word.slice(-1) : word;
      }
      const owner = /(?<!\.)\.$/.test(before) ? (/(\w*)\.$/.exec(before)?.[1] ?? "") : undefined;
      const isRead = owner === undefined && !/^\s*:/.test(after) && (!hidden.has(word) || after.startsWith("("));
      const isMeant = ({ section, id }: Renaming): boolean => {
        if (id !== word) return false;
        if (section === "stats")
          return owner === undefined ? isRead && readsStats : !sectionNamed(this.reference, owner);
        return sectionNamed(this.reference, section)?.ids === "steps" ? isRead : owner === section;
      };
      return this.renamings.find(isMeant)?.newId ?? word;
    });
  }

  private bare(name: string, sections: string[]): string {
    for (const { section, id, newId, title, newTitle } of this.renamings) {
      if (!sections.includes(section) || name === "") continue;
      if (name === id) return newId;
      if (nameKey(name) === nameKey(title))
        return title === newTitle && nameKey(name) !== nameKey(id) ? name : newTitle;
      if (nameKey(name) === nameKey(id)) return id === newId ? name : newId;
    }
    return name;
  }
}
