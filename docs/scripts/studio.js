// Makes docs/pictures/studio.png from build/web/studio.html.
import path from "node:path";
import { launchChromium } from "../../tests/web/programs.js";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1400, height: 820 } });
await page.goto(new URL("../../build/web/studio.html#game=bridge", import.meta.url).href);
await page.locator(".files").getByText("rules.toml").click();
await page.locator('.mistakes[data-current="true"] summary').click();
await page.locator(".page p", { hasText: /\w/ }).first().waitFor({ state: "attached" });
await page.screenshot({ path: path.join(import.meta.dirname, "../pictures/studio.png") });
await browser.close();
