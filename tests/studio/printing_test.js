import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {
  address,
  button,
  downloadBy,
  filesIn,
  ford,
  muster,
  openKit,
  pageSays,
  project,
  scratch,
  sees,
  studioTest,
  tab,
  textOfPdf,
  typeAtEnd,
} from "./harness.js";

const print = (page) => downloadBy(page, () => button(page, /^Download the (pack|files) for/).click());
const built = (file) => fs.readFileSync(path.join(scratch, "out", file));

const sides = `${ford}
[sides.red]
[sides.blue]
[sides.grey]
[scenarios.raid]
briefing = [
  { text = "Cross by the mill.", audience = "red" },
  { text = "Hide in the barn.", audience = "blue" },
]
`;

studioTest("a pack has the bytes that the command line gives", async (page) => {
  await page.goto(`${address}#game=bridge&view=print`);
  await page.locator(".audience", { hasText: /^Boer/ }).click();
  await page.locator(".options").getByLabel("Paper").selectOption("letter");
  await page.locator(".options").getByLabel("Theme").selectOption("modern");
  const { name, bytes } = await print(page);
  assert.match(name, /^bridge-SECRET-boer.*-pack\.pdf$/);
  muster("build", path.join(project, "data/bridge"), "--paper", "letter", "--theme", "modern");
  assert.ok(bytes.equals(built("bridge/boer/pack.pdf")));
});

studioTest("the page for a phone has the bytes that the command line gives", async (page) => {
  await page.goto(`${address}#game=bridge&view=print`);
  await page.locator(".audience", { hasText: /^Boer/ }).click();
  const { name, bytes } = await downloadBy(page, () => button(page, "For a phone").click());
  assert.match(name, /^bridge-SECRET-boer.*-index\.html$/);
  await sees(page, "It needs no connection.");
  muster("build", path.join(project, "data/bridge"), "--format", "html");
  assert.ok(bytes.equals(built("bridge/boer/html/index.html")));
});

studioTest("one side's secrets never reach another's pages or files", async (page) => {
  await openKit(page, { "kit.toml": sides });
  await page.getByLabel("Seen by").selectOption("red");
  await page.getByLabel("Show").selectOption("handout-raid");
  await pageSays(page, "Cross by the mill.");
  await typeAtEnd(page, "[broken");
  await sees(page, "These are the last good pages.");
  await page.getByLabel("Seen by").selectOption("blue");
  await sees(page, "There are no pages yet.");
  assert.equal(await page.locator("canvas").count(), 0);
  await button(page, "Undo").click();
  await pageSays(page, "Hide in the barn.");

  await tab(page, "Print");
  const open = await print(page);
  assert.equal(open.name, "ford-pack.pdf");
  assert.doesNotMatch(textOfPdf(open.bytes), /mill|barn/);
  await page.locator(".audience", { hasText: /^red/i }).click();
  await page.locator(".outcome").waitFor({ state: "detached" });
  const red = textOfPdf((await print(page)).bytes);
  assert.match(red, /Sealed orders[^]*mill[^]*Men wade/);
  assert.doesNotMatch(red, /barn/);
  await button(page, "Everyone's, in a zip…").click();
  const all = await downloadBy(page, () => button(page, "Download them all").click());
  assert.equal(all.name, "ford-ALL-SECRETS.zip");
  assert.ok("ford-ALL-SECRETS/blue/pack.pdf" in filesIn(all.bytes));
});

studioTest("other formats, house rules and checks are obeyed", async (page) => {
  await openKit(page, { "kit.toml": ford.replace("wade = 3", "wade = 3\nspare = 1") });
  await tab(page, "Print");
  for (const summary of await page.locator(".options summary").all()) await summary.click();
  await page.getByLabel("To", { exact: true }).fill("5");
  await button(page, "Change").click();
  assert.match(textOfPdf((await print(page)).bytes), /Men wade 5 inches/);
  await page.getByLabel("Format").selectOption("png");
  await page.getByLabel("Dots per inch").fill("100");
  await page.keyboard.press("Tab");
  assert.equal((await print(page)).bytes.readUInt32BE(16), 827);
  await page.getByLabel("Format").selectOption("press");
  assert.ok((await print(page)).bytes.includes("GTS_PDFXConformance"));
  await page.getByLabel("Print nothing if there are warnings").check();
  await button(page, /^Download the files/).click();
  await sees(page, "Nothing was printed.");
});

studioTest("a print shop and a size of paper give what the command line does", async (page) => {
  await page.goto(`${address}#game=rally-point&view=print`);
  await page.locator(".options").getByLabel("Paper").selectOption("other");
  await page.locator(".options").getByLabel("Measurements").fill("8 x 10 in");
  await page.getByText("Print shops, other formats").click();
  await page.getByLabel("Print shop", { exact: true }).selectOption({ label: "OneBookShelf" });
  await page.locator(".options").getByLabel("Rulebook").check();
  const { bytes } = await print(page);
  muster("build", path.join(project, "data/rally-point"), "--shop", "onebookshelf", "--paper", "8 x 10 in");
  assert.ok(bytes.equals(built("rally-point/public/press/rulebook.pdf")));
});

studioTest("calibration gives a test sheet, and its reading moves the backs", async (page) => {
  await page.goto(`${address}#game=rally-point&view=print`);
  await page.getByText("The backs of cards and counters").click();
  await button(page, "Line up the backs…").click();
  const sheet = await downloadBy(page, () => button(page, "Download the test").click());
  assert.match(textOfPdf(sheet.bytes), /light/i);
  await page.getByLabel("On the x scale").fill("2");
  await page.getByLabel("On the y scale").fill("-1");
  await button(page, "Use this reading").click();
  await page.reload();
  muster("build", path.join(project, "data/rally-point"), "--duplex", "long-edge", "--back-offset", "2,-1");
  assert.ok((await print(page)).bytes.equals(built("rally-point/public/pack.pdf")));
});
