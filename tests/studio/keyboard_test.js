// From the front page to a printed pack, with no pointer.
import assert from "node:assert/strict";
import { address, button, checkSays, downloadBy, editor, pageSays, sees, studioTest, textOfPdf } from "./harness.js";

const hasFocus = (target) => target.evaluate((element) => element === document.activeElement);

async function tabTo(page, target) {
  for (let presses = 0; presses < 80; presses++) {
    if (await hasFocus(target)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${target}`);
}

async function use(page, target) {
  await tabTo(page, target);
  await page.keyboard.press("Enter");
}

studioTest("a game is started, traced from its page, changed, rolled and printed by keyboard", async (page) => {
  await page.goto(address);
  await use(page, button(page, "Start a new game"));
  await page.keyboard.type("Keys\n");
  await pageSays(page, "Keys");
  await checkSays(page, "No mistakes found");

  await use(page, page.locator(".pages .scrolls"));
  const hint = page.locator(".page-keys");
  await page.locator(".passage").waitFor();
  for (let step = 0; step < 4; step++) {
    const before = await hint.textContent();
    await page.keyboard.press("ArrowRight");
    await hint.filter({ hasNotText: before }).waitFor();
  }
  const [, word] = /“(\p{L}+)/u.exec(await hint.textContent());
  await page.keyboard.press("Enter");
  await page.locator(".cm-focused .cm-activeLine", { hasText: word }).waitFor();
  assert.ok(await hasFocus(editor(page)));
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText('\n[[rules]]\ntitle = "Night"\ntext = "Nobody moves after dark."\n');
  await pageSays(page, "Night");

  await use(page, button(page, "Save…"));
  await sees(page, "Earlier versions");
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.ok(await hasFocus(button(page, "Save…")));

  await use(page, page.getByRole("link", { name: "Odds", exact: true }));
  await use(page, button(page, "Roll it"));
  await page.locator(".roll").waitFor();
  await use(page, page.getByRole("link", { name: "Print", exact: true }));
  const { bytes } = await downloadBy(page, () => use(page, button(page, /^Download the pack/)));
  assert.match(textOfPdf(bytes), /Nobody moves after dark/);
});
