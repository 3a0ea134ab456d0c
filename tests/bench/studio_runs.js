// node studio_runs.js KIT FILE WORDS: times the studio in Chromium, while letters are typed after WORDS in FILE.
// It writes the seconds as JSON.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../web/programs.js";

const [kit, file, words] = process.argv.slice(2);
const [warmingEdits, timedEdits] = [10, 26];
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

/** Notes when screens appear, and for each key when its frame and a page with new words are drawn. */
function listen() {
  const times = (window.times = { keys: [], frames: [], pages: [] });
  delete window.showDirectoryPicker;
  const note = () => {
    if (document.querySelector(".games")) times.front ??= performance.now();
    if (document.querySelector(".print .working")) times.ordered ??= performance.now();
    if (document.querySelector(".outcome")) times.printed ??= performance.now();
  };
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
  const onKey = (event) => {
    times.keys.push(event.timeStamp);
    requestAnimationFrame(() => setTimeout(() => times.frames.push(performance.now() - event.timeStamp)));
  };
  addEventListener("keydown", onKey, { capture: true });
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    put.apply(this, values);
    const [text, before] = [this.canvas.nextSibling, this.canvas.nextSibling.textContent];
    queueMicrotask(() => text.textContent !== before && times.pages.push(performance.now()));
  };
}

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
page.setDefaultTimeout(120_000);
await page.addInitScript(listen);
await page.addInitScript(() => localStorage.setItem("muster-studio.editor", "write"));
await page.goto(pathToFileURL(path.join(import.meta.dirname, "../../build/web/studio.html")).href);
const isChecked = () => page.locator('.mistakes[data-current="true"]').waitFor();
const now = () => page.evaluate(() => performance.now());

const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open a folder").click()]);
const opened = await now();
await chooser.setFiles(kit);
await page.waitForFunction(() => window.times.pages.length > 0);
const start = await page.evaluate(() => ({ front: window.times.front, first: window.times.pages[0] }));
await isChecked();

await page.locator(".files").getByText(file, { exact: true }).click();
await page.getByRole("button", { name: "Find", exact: true }).click();
await page.keyboard.type(words);
for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);

const [frames, pages] = [[], []];
for (let edit = 0; edit < warmingEdits + timedEdits; edit++) {
  await page.evaluate(() => Object.assign(window.times, { keys: [], frames: [], pages: [] }));
  await page.keyboard.press(edit % 5 === 0 ? "Space" : String.fromCharCode(97 + (edit % 26)));
  await page.waitForTimeout(300);
  await isChecked();
  const times = await page.evaluate(() => window.times);
  if (edit < warmingEdits || times.pages.length === 0) continue;
  frames.push(times.frames[0]);
  pages.push(times.pages[0] - times.keys[0]);
}

// A steady scroll from the top, at a page or so in a quarter of a second.
const scroll = await page.locator(".pages .scrolls").evaluate(async (frame) => {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 300; frame.scrollBy(0, 50)) {
    const time = await new Promise(requestAnimationFrame);
    gaps.push(time - last);
    last = time;
  }
  return gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.95)];
});

// Every file for every audience, in a worker that has started but has laid out no page.
await page.getByRole("link", { name: "Odds" }).click();
await page.locator(".chart").waitFor();
await page.getByRole("link", { name: "Print" }).click();
await page.getByText("Other formats, and single items").click();
await page.getByLabel("Each thing in a file of its own").check();
await page.getByText("Everyone's, in a zip…").click();
await page.getByText("Download them all").click();
await page.locator(".outcome").waitFor();
const whole = await page.evaluate(() => window.times.printed - window.times.ordered);
await browser.close();

const times = { front: start.front, first: start.first - opened, key: median(frames), page: median(pages), whole, scroll };
console.log(JSON.stringify(times, (_name, value) => (typeof value === "number" ? value / 1000 : value)));
