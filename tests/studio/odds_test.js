import assert from "node:assert/strict";
import { address, button, downloadBy, openKit, sees, studioTest, tab } from "./harness.js";

const box = (page, letter) => page.getByRole("textbox", { name: `Question ${letter}` });
const row = (page, ...cells) => page.getByRole("row", { name: cells.join(" "), exact: true }).waitFor();

studioTest("questions are laid over one another, and leave as a link and as CSV", async (page, context) => {
  await page.goto(address);
  await button(page, "Work out some odds").click();
  await row(page, "7", "16.67%", "58.33%", "58.33%");
  await button(page, "Compare with another question").click();
  await box(page, "B").fill("2 * d6");
  await page.getByLabel("Fractions").check();
  await row(page, "7", "1/6", "0");
  await page.getByLabel("At least", { exact: true }).check();
  await row(page, "7", "7/12", "1/2");
  const { bytes } = await downloadBy(page, () => button(page, "Download as CSV").click());
  assert.match(String(bytes), /^"B","2 \* d6",12,0\.1666\d+,0\.1666\d+,1,1,6\r$/m);
  await button(page, "Share a link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const other = await context.newPage();
  await other.goto(link);
  await row(other, "4", "8.33%", "16.67%");
  await other.goto(`${address}#view=odds&q=d4`);
  await box(other, "A").fill(link.replace(address, "file:///C:/Muster/studio.html"));
  await row(other, "4", "8.33%", "16.67%");
});

const volley = `[constants]
need = 4
[modifiers.aim]
entries = [{ id = "near", add = 1, group = "range" }, { id = "far", add = -1, group = "range" }]
[procedures.volley]
inputs = ["men in 1..3", "mods in aim"]
steps = "count(men, aim(d6, mods) >= need)"
[odds.one]
title = "One shot"
of = "volley(1, [])"
`;

studioTest("a procedure is asked about, rolled and compared with no syntax", async (page) => {
  await openKit(page, { "kit.toml": volley, "house/easy.toml": "[constants]\nneed = 2\n" });
  await tab(page, "Odds");
  await page.getByLabel("Or choose from the kit").selectOption("volley");
  await page.getByLabel("Men", { exact: true }).selectOption("2");
  await page.getByLabel(/^far/i).check();
  await page.getByLabel(/^near/i).check();
  assert.equal(await box(page, "A").textContent(), 'volley(2, ["near"])');
  await row(page, "2", "44.44%", "44.44%", "100%");
  await page.getByLabel("Dice that you threw").fill("3 2");
  await button(page, "Roll it").click();
  assert.equal(await page.locator(".roll .result").textContent(), "1");
  assert.deepEqual(await page.locator(".die").evaluateAll((dice) => dice.map((die) => die.children.length)), [3, 2]);
  await page.getByText("Compare a house rule").click();
  await page.getByLabel("Use house/easy.toml").check();
  await row(page, "2", "44.44%", "100%");
  await page.getByRole("cell", { name: "83.3%" }).waitFor();
});

studioTest("a control or a constant is solved for", async (page) => {
  await openKit(page, { "kit.toml": volley });
  await tab(page, "Odds");
  await page.getByLabel("Or choose from the kit").selectOption("volley");
  await page.getByText("Find the number that balances it").click();
  await page.getByLabel("Chance or mean wanted").fill("1");
  await button(page, "Solve").click();
  await row(page, "2", "Nearest: 1.00");
  await page.getByLabel("Solve for").selectOption("need");
  await page.getByLabel("Chance or mean wanted").fill("1/3");
  await button(page, "Solve").click();
  await row(page, "5", "Nearest: 0.33");
});

studioTest("every unit is set against every other in a heat map", async (page) => {
  await openKit(page, {
    "kit.toml": `unit_types = { rifles.stats = { shots = 4, save = 4 }, guns.stats = { shots = 9, save = 5 } }
      [procedures.fire]
      inputs = ["firer in unit_types", "target in unit_types"]
      steps = "count(firer.shots, d6 < target.save)"`,
  });
  await tab(page, "Odds");
  await page.getByLabel("Or choose from the kit").selectOption("fire");
  await button(page, "Draw a heat map").click();
  await row(page, "Rifles", "2.00", "2.67");
  await row(page, "Guns", "4.50", "6.00");
  await page.getByLabel("Rows").selectOption({ label: "Target" });
  await button(page, "Draw a heat map").click();
  await row(page, "Rifles", "2.00", "4.50");
});

studioTest("what is too large is estimated only when that is asked for, and sharpens", async (page) => {
  await page.goto(`${address}#view=odds&q=d4`);
  await box(page, "A").fill("n = 0; while d2 == 1 { n += 1 }; n");
  await button(page, "Estimate it").click();
  await sees(page, /Estimated from 1,000,000 runs/);
  await page.getByRole("row", { name: /^0 ≈(49\.9|50\.[01])% / }).waitFor();
});

studioTest("a mistake is explained, and long work shows progress and can be stopped", async (page) => {
  await page.goto(`${address}#view=odds&q=flor(d6)`);
  await sees(page, /did you mean 'floor'/i);
  await box(page, "A").fill("5000d100");
  await button(page, "Allow more work").waitFor();
  await box(page, "A").fill("a = 0; b = 0; c = 0; repeat 200 { a += d100; b += d100; c += d100 }; a * b * c");
  await page.locator("progress[value]").waitFor();
  await button(page, "Stop").click();
  await sees(page, "Stopped.");
  await box(page, "A").fill("d4");
  await row(page, "4", "25.00%", "25.00%", "100%");
});
