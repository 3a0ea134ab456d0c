// Makes docs/ into the chapters that studio/manual shows.
/** @import { Token } from "marked" */
import fs from "node:fs";
import path from "node:path";
import { Marked, Renderer } from "marked";

/** @typedef {{ anchor: string, title: string, html: string, text: string }} Section */
/** @typedef {{ name: string, title: string, sections: Section[] }} Chapter */

const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (mark) => entities[/** @type {keyof entities} */ (mark)]);

/** @param {string} html */
function textOf(html) {
  const marks = new Map(Object.entries(entities).map(([mark, entity]) => [entity, mark]));
  const text = html.replace(/<\/(td|th|li|p)>/g, " ").replace(/<[^>]*>/g, "");
  return text
    .replace(/&[#\w]+;/g, (entity) => marks.get(entity) ?? entity)
    .replace(/\s+/g, " ")
    .trim();
}

/** As GitHub makes them. @param {string} title */
const anchorOf = (title) =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** Headings go down a level, to stand under the studio's own. What scrolls can be reached by the keyboard. */
const markdown = new Marked({
  renderer: {
    heading({ tokens, depth }) {
      const html = this.parser.parseInline(tokens);
      return `<h${depth + 1} tabindex="-1" data-anchor="${anchorOf(textOf(html))}">${html}</h${depth + 1}>`;
    },
    link({ href, tokens }) {
      const html = this.parser.parseInline(tokens);
      return /^([\w-]+\.md)?(#.*)?$/.test(href) ? `<a href="#" data-manual="${escaped(href)}">${html}</a>` : html;
    },
    // The studio needs no pictures of itself.
    image: ({ href, text }) =>
      href.startsWith("pictures/studio") ? "" : `<img data-picture="${escaped(href)}" alt="${escaped(text)}">`,
    code: ({ text }) => `<pre tabindex="0"><code>${escaped(text)}</code></pre>`,
    html: () => "",
    table(token) {
      const table = Renderer.prototype.table.call(this, token).replace(/<th[^>]*><\/th>/g, "<td></td>");
      return `<div class="table" tabindex="0">${table}</div>`;
    },
  },
});

/** @type {(name: string, source: string) => Chapter} */
function chapterOf(name, source) {
  /** @type {Token[][]} */
  const groups = [];
  for (const token of markdown.lexer(source)) {
    if (token.type === "heading" || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(token);
  }
  const sections = groups.map(([heading, ...body]) => {
    const [head, rest] = [markdown.parser([heading]), markdown.parser(body)];
    return { anchor: anchorOf(textOf(head)), title: textOf(head), html: head + rest, text: textOf(rest) };
  });
  return { name, title: sections[0].title, sections };
}

/** In the order of the README's table. @type {(project: string) => Chapter[]} */
export function chaptersOf(project) {
  const table = fs.readFileSync(path.join(project, "README.md"), "utf8").split("## The manual")[1];
  const names = new Set(Array.from(table.matchAll(/\(docs\/([\w-]+\.md)/g), (link) => link[1]));
  return [...names].map((name) => chapterOf(name, fs.readFileSync(path.join(project, "docs", name), "utf8")));
}

/** It has no text to search. @type {(licences: [string, Uint8Array][]) => Chapter} */
export function licenceChapter(licences) {
  const parts = licences.map(
    ([name, bytes]) => `## ${name.replace(/^libraries\/|\.txt$/g, "")}\n\n~~~~~~~~\n${Buffer.from(bytes)}\n~~~~~~~~`,
  );
  const chapter = chapterOf(
    "licences.md",
    ["# Licences\n\nThe studio holds these fonts, data and libraries.", ...parts].join("\n\n"),
  );
  return { ...chapter, sections: chapter.sections.map((section) => ({ ...section, text: "" })) };
}
