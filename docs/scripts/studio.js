// Makes docs/pictures/studio.png and studio-map.png from build/web/studio.html.
import path from "node:path";
import { launchChromium } from "../../tests/web/programs.js";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1400, height: 820 } });
const go = (/** @type {string} */ name) => page.locator(".outline li button", { hasText: name }).first().click();

async function picture(/** @type {string} */ name) {
  await page.locator('.mistakes[data-current="true"]').waitFor();
  await page.mouse.move(0, 0);
  // For the pages near the screen to be drawn.
  await page.waitForTimeout(3000);
  await page.screenshot({ path: path.join(import.meta.dirname, `../pictures/${name}.png`) });
}

await page.goto(new URL("../../build/web/studio.html", import.meta.url).href);
await page.getByRole("button", { name: "Start a new game" }).click();
await page.getByLabel("Its title").fill("River Line");
await page.getByRole("radio", { name: /^A hex game/ }).check();
await page.keyboard.press("Enter");
await go("Tables");
await page.getByText("Every roll has its row.").waitFor();
await picture("studio");
await go("Maps");
await page.locator('.map-editor[data-current="true"]').waitFor();
await page.getByLabel("Selected", { exact: true }).selectOption({ label: "5. Road" });
await picture("studio-map");
await browser.close();
