// Opens build/web/studio.html from the disk, in Chromium, with the network off.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { launchChromium } from "../web/programs.js";

export const project = path.join(import.meta.dirname, "../..");
export const address = pathToFileURL(path.join(project, "build/web/studio.html")).href;
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "muster-"));
const patience = Number(process.env.PATIENCE ?? 90_000);

const browser = await launchChromium();
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

function preferText() {
  try {
    localStorage.setItem("muster-studio.editor", "write");
  } catch {
    // A blank page has no storage.
  }
}

/**
 * A test with a browser profile of its own. It fails if a page throws, or asks for anything but the one file.
 * Kits open in the text, unless it is for the Design view.
 */
export function studioTest(name, body, { inDesign, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ offline: true, viewport: { width: 1400, height: 850 }, ...options });
    const faults = [];
    if (!inDesign) await context.addInitScript(preferText);
    context.setDefaultTimeout(patience);
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on(
      "request",
      (request) =>
        /^(blob:|data:|file:|http:..localhost.studio.html$)/.test(request.url()) || faults.push(request.url()),
    );
    try {
      await body(await context.newPage(), context);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const editor = (page) => page.locator(".editor .cm-content");
export const openFile = (page, name) => page.locator(".files li button", { hasText: name }).click();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const pageSays = (page, text) =>
  page.locator(".page p", { hasText: text }).first().waitFor({ state: "attached" });
export const checkSays = (page, text) => page.locator('.mistakes[data-current="true"]', { hasText: text }).waitFor();

export const zipOf = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]))));
export const filesIn = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));

export async function pick(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(files);
}

export async function openZip(page, buffer) {
  await pick(page, "Open a zip or files", { name: "ford.zip", mimeType: "application/zip", buffer });
}

export const ford = `[kit]
title = "The Ford"

[constants]
wade = 3

[[rules]]
title = "Wading"
text = '''
Men wade {{ wade }} inches.
'''
`;

/** Opens the files as a kit, and waits for its first check. */
export async function openKit(page, files = { "kit.toml": ford }) {
  await page.goto(address);
  await openZip(page, zipOf(files));
  await checkSays(page, /./);
}

export async function typeAtEnd(page, text) {
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

export async function downloadBy(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

export async function downloadKit(page) {
  await button(page, "Save…").click();
  const { bytes } = await downloadBy(page, () => button(page.locator("dialog"), "Download the kit").click());
  await button(page.locator("dialog"), "Close").click();
  return filesIn(bytes);
}

export function drop(page, name, bytes) {
  const send = ([fileName, list]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(list)], fileName));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  return page.evaluate(send, [name, [...Buffer.from(bytes)]]);
}

export const muster = (...words) =>
  execFileSync(process.env.MUSTER ?? path.join(project, "build/muster"), words, { cwd: scratch, stdio: "pipe" });
export const textOfPdf = (input) => execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" });
