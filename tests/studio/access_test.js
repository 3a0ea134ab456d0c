// Every screen, at three sizes, under axe-core. With SCREENSHOTS set to a folder, it also pictures them there.
import assert from "node:assert/strict";
import path from "node:path";
import axe from "axe-core";
import { address, button, checkSays, openFile, pageSays, sees, studioTest, tab, typeAtEnd } from "./harness.js";

const devices = {
  laptop: { viewport: { width: 1366, height: 768 } },
  tablet: { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true },
  phone: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
};

async function designTour(page, look) {
  const go = async (...names) => {
    for (const name of names) {
      if (await button(page, "‹ Outline").isVisible()) await button(page, "‹ Outline").click();
      await page.locator(".outline button", { hasText: name }).first().click();
    }
  };
  await tab(page, "Design");
  await go("Scenarios");
  await look("form");
  await go("Unit types");
  await look("grid");
  await go("Maps");
  await page.getByLabel("Selected", { exact: true }).selectOption("1");
  await look("map");
  await go("Add…");
  await button(page, /^Common roll/).click();
  await page.locator(".bars").waitFor();
  await look("roll");
  await page.keyboard.press("Escape");
}

async function tour(page, look) {
  await page.goto(address);
  await look("front");
  await button(page, "Start a new game").click();
  await look("new");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /^The Bridge/ }).click();
  await tab(page, "Pages");
  await pageSays(page, "Boer War skirmish");
  await look("pages");
  await tab(page, "Odds");
  await page.getByLabel("Or choose from the kit").selectOption({ index: 1 });
  await button(page, "Roll it").click();
  await page.locator(".roll").waitFor();
  await button(page, "Compare with another question").click();
  await page.getByRole("textbox", { name: "Question B" }).fill("2d6 * 2 + d6");
  await page.getByRole("columnheader", { name: "B", exact: true }).waitFor();
  await look("odds");
  await tab(page, "Print");
  await page.locator(".audience").nth(1).click();
  for (const summary of await page.locator(".options summary").all()) await summary.click();
  await button(page, /^Download the pack/).click();
  await sees(page, "1 file made.");
  await look("print");
  await button(page, "Line up the backs…").click();
  await look("calibration");
  await page.keyboard.press("Escape");
  await designTour(page, look);
  await tab(page, "Write");
  await openFile(page, "rules.toml");
  await typeAtEnd(page, '\n[[rules]]\ntitle = "Night"\ntext = "March {{ mrach }} inches."');
  await checkSays(page, "1 error");
  await look("write");
  await button(page, "Save…").click();
  await sees(page, "As it was opened");
  await look("save");
  await page.keyboard.press("Escape");
  await button(page, "Manual").click();
  await button(page, /^Mechanics/).click();
  await look("manual");
}

for (const [device, options] of Object.entries(devices)) {
  studioTest(
    `every screen fits a ${device}, and passes axe-core`,
    async (page) => {
      const faults = [];
      await tour(page, async (screen) => {
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${device}-${screen}.png`) });
        if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
        const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
        faults.push(...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].target}`));
        const spills = (boxes) =>
          boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className);
        faults.push(
          ...(await page.locator(".workbench, .front, .item, .odds, .print, dialog").evaluateAll(spills)).map(
            (box) => `${screen}: ${box} is too wide`,
          ),
        );
      });
      assert.deepEqual(faults, []);
    },
    options,
  );
}
