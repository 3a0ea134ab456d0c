// The page reads well without this. It adds search and the meanings of terms, and remembers ticks and notes.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

function rememberFields() {
  const keyOf = (field) => `muster/${document.body.dataset.kit}/${field.dataset.key}`;
  const isBox = (field) => field.type === "checkbox";
  const show = (field, value) => (isBox(field) ? (field.checked = Boolean(value)) : (field.value = value));
  // A browser may refuse storage to a file, and the boxes then last until it is closed.
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      return;
    }
  };
  const save = (field) => {
    const value = isBox(field) ? (field.checked ? "x" : "") : field.value;
    withStorage((storage) => (value ? storage.setItem(keyOf(field), value) : storage.removeItem(keyOf(field))));
  };
  const load = () =>
    withStorage((storage) => {
      for (const field of all("[data-key]")) show(field, storage.getItem(keyOf(field)) ?? "");
    });
  load();
  addEventListener("storage", load);
  addEventListener("input", ({ target }) => target.dataset.key && save(target));
  for (const button of all(".clear")) {
    button.hidden = false;
    button.onclick = () => {
      if (!confirm(button.dataset.ask)) return;
      for (const field of all("[data-key]", button.closest("article"))) {
        show(field, "");
        save(field);
      }
    };
  }
}

function explainTerms() {
  const dialog = document.getElementById("term");
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    if (!link.matches(".term")) return dialog.close();
    event.preventDefault();
    const copy = document.getElementById(link.hash.slice(1)).cloneNode(true);
    for (const part of [copy, ...all("[id]", copy)]) part.removeAttribute("id");
    dialog.firstElementChild.replaceChildren(copy);
    dialog.setAttribute("aria-label", link.textContent);
    if (!dialog.open) dialog.showModal();
  });
}

// Small letters without accents, each in the place of the letter that it stands for.
const folded = (text) => text.replace(/[^]/g, (letter) => letter.toLowerCase().normalize("NFKD")[0]);

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.matches("svg")) return ` ${node.getAttribute("aria-label") ?? ""} `;
  return [...node.childNodes].map(wordsOf).join("") + (node.matches("td, th, br, p") ? " " : "");
}

function gatherPassages() {
  const kinds = "h2, h3, h4, h5, h6, p, tr, figcaption, .names, .lines, svg[role]";
  return all("article").flatMap((article) => {
    let heading = "";
    return all(kinds, article)
      .filter((element) => !element.parentElement.closest(kinds))
      .map((element) => {
        const text = wordsOf(element).replace(/\s+/g, " ").trim();
        const isHeading = /^H\d/.test(element.tagName);
        if (isHeading && element.tagName !== "H2") heading = text;
        const place = [article.dataset.name, isHeading ? "" : heading].filter(Boolean).join(" › ");
        return { element, text, place, isHeading, key: folded(text) };
      });
  });
}

function goTo(element) {
  for (const other of all(".found")) other.classList.remove("found");
  element.classList.add("found");
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "center" });
}

function resultFor({ element, text, place, key }, word, dialog) {
  const [at, reach] = [key.indexOf(word), 60];
  const [start, end] = [Math.max(0, at - reach), at + word.length];
  const before = (start > 0 ? "…" : "") + text.slice(start, at);
  const after = text.slice(end, end + reach) + (end + reach < text.length ? "…" : "");
  const link = make("a", make("b", place), before, make("mark", text.slice(at, end)), after);
  link.href = "#";
  link.onclick = (event) => {
    event.preventDefault();
    dialog.close();
    goTo(element);
  };
  return make("li", link);
}

function offerSearch() {
  const mostResults = 60;
  const [dialog, button] = ["search", "find"].map((id) => document.getElementById(id));
  const [input, status, list] = ["input", "p", "ul"].map((tag) => dialog.querySelector(tag));
  let passages;
  button.hidden = false;
  button.onclick = () => {
    passages ??= gatherPassages();
    dialog.showModal();
    input.select();
  };
  input.oninput = () => {
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const found = passages.filter(({ key }) => words.length > 0 && words.every((word) => key.includes(word)));
    found.sort((a, b) => b.isHeading - a.isHeading);
    list.replaceChildren(...found.slice(0, mostResults).map((passage) => resultFor(passage, words[0], dialog)));
    const count = found.length > mostResults ? `${mostResults} / ${found.length}` : "";
    status.textContent = words.length > 0 && found.length === 0 ? status.dataset.none : count;
  };
  input.onkeydown = (event) => event.key === "Enter" && list.querySelector("a")?.focus();
}

function offerEnlarging() {
  for (const picture of all(".large")) {
    const button = document.getElementById("enlarge").content.firstElementChild.cloneNode(true);
    button.onclick = () => {
      const isOn = picture.classList.toggle("enlarged");
      button.setAttribute("aria-pressed", isOn);
      picture.tabIndex = isOn ? 0 : -1;
      picture.scrollLeft = (picture.scrollWidth - picture.clientWidth) / 2;
    };
    picture.after(button);
  }
}

// A table that is wider than the screen must be reachable by keyboard, to be scrolled.
function markWideTables() {
  const boxes = all(".scroll");
  const areWide = boxes.map((box) => box.scrollWidth > box.clientWidth);
  boxes.forEach((box, i) => (areWide[i] ? (box.tabIndex = 0) : box.removeAttribute("tabindex")));
}

for (const dialog of all("dialog")) {
  dialog.onclick = ({ target, clientY }) => {
    const { top, bottom } = dialog.getBoundingClientRect();
    if (target.matches(".close") || (target === dialog && (clientY < top || clientY > bottom))) dialog.close();
  };
}
rememberFields();
explainTerms();
offerSearch();
offerEnlarging();
markWideTables();
addEventListener("resize", markWideTables);
