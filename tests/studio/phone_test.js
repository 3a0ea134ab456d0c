// The page that `--format html` makes, on a phone. With SCREENSHOTS set to a folder, it also pictures it there.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { button, muster, project, scratch, studioTest } from "./harness.js";

const phone = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
const pageOf = (kit, audience) => pathToFileURL(path.join(scratch, "out", kit, audience, "html/index.html")).href;

function build(toml) {
  fs.writeFileSync(path.join(scratch, "ford.toml"), toml);
  muster("build", "ford.toml", "--format", "html");
}

async function faultsOf(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const width = await page.evaluate("document.documentElement.scrollWidth");
  return [
    ...violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 200)}`),
    ...(width > phone.viewport.width ? [`${width} pixels wide`] : []),
  ];
}

const ford = `
kit.title = "The Ford"
sides.red = {}
abilities.stubborn = { title = "Stubborn", text = "It ignores its first rout." }
tracks.wounds = { title = "Wounds", boxes = 3 }
units.guards = { side = "red", title = "Guards", abilities = ["stubborn"], tracks = ["wounds"] }
units.scouts = { side = "red", title = "Scouts", tracks = ["wounds"] }
forms.orders = { title = "Orders", lines = 2 }
rules = [
  { id = "wading", title = "Wading", text = "Men wade a rivière slowly." },
  { title = "Night", text = "See [the ford](#wading).", audience = "red" },
]
`;

for (const kit of fs.readdirSync(path.join(project, "data"))) {
  studioTest(
    `${kit} fits a phone, and passes axe-core`,
    async (page) => {
      muster("build", path.join(project, "data", kit), "--format", "html");
      // A game with no secrets has only the public page.
      await page.goto(pageOf(kit, fs.existsSync(path.join(scratch, "out", kit, "umpire")) ? "umpire" : "public"));
      if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${kit}.png`) });
      assert.deepEqual(await faultsOf(page), []);
    },
    phone,
  );
}

studioTest(
  "ticks and notes outlast a new build, until they are cleared",
  async (page) => {
    const ticked = () => page.locator(":checked").evaluateAll((boxes) => boxes.map((box) => box.ariaLabel));
    build(ford);
    await page.goto(pageOf("ford", "red"));
    await page.getByRole("checkbox", { name: "Scouts Wounds 2" }).tap();
    await page.locator("textarea").first().fill("Hold the mill");
    build(ford.replace("units.guards", 'units.van = { side = "red", tracks = ["wounds"] }\nunits.guards'));
    await page.reload();
    assert.deepEqual(await ticked(), ["Scouts Wounds 2"]);
    page.once("dialog", (question) => question.accept());
    await button(page.locator("article", { hasText: "Scouts" }), "Clear ticks and notes").tap();
    await page.reload();
    assert.deepEqual(await ticked(), []);
    assert.equal(await page.locator("textarea").first().inputValue(), "Hold the mill");
  },
  phone,
);

studioTest(
  "search, links and abilities lead to the right words",
  async (page) => {
    build(ford);
    await page.goto(pageOf("ford", "red"));
    await button(page, "Search").tap();
    await page.getByRole("searchbox").fill("dragon");
    assert.equal(await page.getByRole("status").textContent(), "Nothing found.");
    await page.getByRole("searchbox").fill("RIVIERE wade");
    assert.equal(await page.locator("mark").textContent(), "rivière");
    assert.deepEqual(await faultsOf(page), []);
    await page.locator("#search a").tap();
    assert.equal(await page.locator(":focus").textContent(), "Men wade a rivière slowly.");
    await page.getByRole("link", { name: "the ford" }).tap();
    assert.match(await page.locator(":target").textContent(), /Wading/);
    await page.getByRole("link", { name: "Stubborn" }).first().tap();
    assert.match(await page.getByRole("dialog").textContent(), /It ignores its first rout/);
    assert.deepEqual(await faultsOf(page), []);
  },
  phone,
);

studioTest("the kit's text stays text", async (page) => {
  const words = `</title></script><b id=made onclick=x>&amp;`;
  build(`
    kit.title = '${words}'
    sides.red.title = '${words}'
    tracks.t = { title = '${words}', values = ['${words}'] }
    units.u = { side = "red", title = '${words}', tracks = ["t"] }
    rules = [{ title = '${words}', text = '\`${words}\`' }]
    decks.d.cards = [{ title = '<b id=made>' }]`);
  await page.goto(pageOf("ford", "red"));
  await button(page, "Search").click();
  await page.getByRole("searchbox").fill("made");
  assert.equal(await page.locator("#made, [onclick]").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.locator("code").textContent(), words);
  assert.ok((await page.title()).startsWith(words));
});

studioTest(
  "it can be read and followed with no script",
  async (page) => {
    build(ford);
    await page.goto(pageOf("ford", "public"));
    await page.getByRole("navigation").getByRole("link", { name: "Rules" }).click();
    assert.ok(await page.getByText("Men wade a rivière slowly.").isVisible());
    assert.equal(await page.getByRole("button").count(), 0);
  },
  { javaScriptEnabled: false },
);
