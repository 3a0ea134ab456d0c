// Games made in the Design view alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {
  address,
  button,
  checkSays,
  downloadKit,
  editor,
  openZip,
  pageSays,
  project,
  sees,
  studioTest,
  tab,
  typeAtEnd,
  zipOf,
} from "./harness.js";

const designTest = (name, body, options) => studioTest(name, body, { inDesign: true, ...options });
const field = (page, name) => page.locator(".item").getByLabel(name, { exact: true }).last();
const cell = (page, row, column) => page.locator(`.grid [data-row="${row}"][data-column="${column}"]`).first();
const kitText = async (page, name = "kit.toml") =>
  String(Object.entries(await downloadKit(page)).find(([file]) => file.endsWith(`/${name}`))[1]);

async function go(page, ...names) {
  for (const name of names) await page.locator(".outline li button", { hasText: name }).first().click();
}

async function startFrom(page, start) {
  await page.goto(address);
  await button(page, "Start a new game").click();
  await page.getByLabel("Its title").fill("Outpost");
  await page.getByRole("radio", { name: start }).check();
  await button(page, "Start").click();
}

async function add(page, noun, title) {
  await button(page.locator(".outline"), "Add…").click();
  await page.locator("dialog button", { has: page.getByText(noun, { exact: true }) }).click();
  if (title) await page.locator("dialog input").fill(title);
  if (title) await page.keyboard.press("Enter");
}

async function typeRow(page, ...cells) {
  for (const [i, text] of cells.entries()) {
    await page.keyboard.type(text);
    await page.keyboard.press(i + 1 < cells.length ? "Tab" : "Enter");
  }
}

function paste(page, text) {
  return page.evaluate((data) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", data);
    document.activeElement.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

/** In the map's own units, once its picture is up to date. */
async function stroke(page, ...points) {
  await page.locator('.map-editor[data-current="true"]').waitFor();
  const { x, y, width, height } = await page.locator(".ground").boundingBox();
  const [, , east, north] = (await page.locator(".ground svg").getAttribute("viewBox")).split(" ");
  for (const [i, point] of points.entries()) {
    await page.mouse.move(x + (point[0] / east) * width, y + height - (point[1] / north) * height, { steps: 3 });
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

designTest("a skirmish is made from nothing: a table, a roll, a rule, forces and a map", async (page) => {
  await startFrom(page, /^Nothing/);
  await add(page, "Number", "Reach");
  await field(page, "Value").fill("18");
  await add(page, "Table", "Effect");
  await cell(page, 1, 0).click();
  await typeRow(page, "4", "Pinned");
  await sees(page, "No row covers 5–6, which is 33.3% of rolls.");
  await typeRow(page, "5-6", "Hit");
  await cell(page, 2, 2).getByText("33.3%").waitFor();
  await add(page, "Common roll");
  await sees(page, "the average is 1.6667");
  await button(page, "Add the roll").click();

  await go(page, "Rules");
  await field(page, "Text").fill("Fire within ");
  for (const [kind, name] of [
    ["Value", /^Reach/],
    ["Table or item", /^Effect/],
  ]) {
    await button(page, "Insert…").click();
    await page.getByRole("radio", { name: kind }).check();
    await button(page.locator("dialog"), name).click();
  }
  await pageSays(page, /Fire within 18.*Pinned/);

  await add(page, "Side", "Garrison");
  await page.getByRole("radio", { name: "navy" }).check();
  await add(page, "Unit", "Picket");
  await go(page, "Units");
  await cell(page, 1, 0).click();
  await paste(page, "Name\tModels\tMove\tSave\nRifles\t4\t6\t4+\nLancers\t3\t12\t5+\n");
  await pageSays(page, /Lancers.*5\+/);

  await add(page, "Map", "Valley");
  await field(page, "Add").selectOption("woods");
  await stroke(page, [4, 20], [16, 30]);
  await field(page, "Add").selectOption("road");
  await stroke(page, [0, 10], [24, 18], [47, 10]);
  await field(page, "Add").selectOption("unit:rifles");
  await stroke(page, [30, 30]);
  await page.locator(".inspector").getByLabel("Garrison", { exact: true }).check();
  await page.getByRole("radio", { name: "Select" }).check();
  await stroke(page, [10, 25], [12, 26]);
  await page.locator('.map-editor[data-current="true"]').waitFor();
  await page.keyboard.press("]");
  await page.getByRole("radio", { name: "Measure" }).check();
  await stroke(page, [10, 10], [22, 19]);
  await sees(page, "Distance: 15″");

  await go(page, "Numbers");
  await button(page, "Rename").click();
  await page.getByLabel(/^Short name/).fill("range");
  await page.keyboard.press("Enter");
  await go(page, "Units", "Rifles");
  await button(page, "Delete").click();
  await button(page, "Map: Valley").waitFor();
  await button(page, "Cancel").click();
  await checkSays(page, "No mistakes found");
  const text = await kitText(page);
  for (const line of [
    "Fire within {{ range }}",
    '{ type = "woods", at = [12, 26], width = 12, depth = 10, facing = 15 },',
    '{ type = "road", points = [[0, 10], [24, 18], [47, 10]] },',
    '{ unit = "rifles", at = [30, 30], audience = ["garrison"] },',
    '[units.lancers]\ntitle = "Lancers"\nside = "garrison"\nfigures = 3\nstats = { move = 12, save = "5+" }\n',
  ])
    assert.ok(text.includes(line), `${line} is not in:\n${text}`);
});

designTest("a hex game is made from nothing, partly by keyboard", async (page) => {
  await startFrom(page, /^Nothing/);
  await add(page, "Map", "Polder");
  await field(page, "Cells").selectOption("board");
  // Hexes are 0.75 across, within a margin of 0.4.
  const hex = (column, row) => [0.4 + 0.433 * (1.5 * column - 0.5), 9.775 - 0.75 * (row - (column % 2) / 2)];
  const side = (a, b) => hex(...a).map((length, i) => (length + hex(...b)[i]) / 2);
  await page.getByRole("radio", { name: "Paint hexes" }).waitFor();
  await field(page, "Add").selectOption("woods");
  await stroke(page, hex(2, 2), hex(2, 5));
  await field(page, "Add").selectOption("marsh");
  await stroke(page, hex(2, 5), hex(2, 6));
  await field(page, "Add").selectOption("river");
  for (const row of [1, 11, 11]) await stroke(page, side([7, row], [8, row]));
  await field(page, "Add").selectOption("town");
  await page.locator(".ground").focus();
  await page.mouse.move(0, 0);
  for (const key of ["ArrowUp", "Enter", "Escape"]) await page.keyboard.press(key);
  await page.locator('.map-editor[data-current="true"]').waitFor();
  await page.keyboard.press("ArrowUp");

  await add(page, "Table", "Combat");
  await cell(page, 0, 0).click();
  await paste(page, "Die\t1:1\t2:1\n1-2\tAE\tEX\n3-4\tEX\tDR\n5-6\tDR\tDE\n");
  await add(page, "Counter set", "Units");
  await cell(page, 0, 0).click();
  await paste(page, "Name\tSymbol\tValue\tSetup\n1st\tinfantry\t4-4\t0303\n");
  await checkSays(page, "No mistakes found");
  const text = await kitText(page);
  for (const line of [
    '{ type = "woods", cells = ["0202", "0203", "0204"] },',
    '{ type = "marsh", cells = ["0205", "0206"] },',
    '{ type = "river", hexsides = ["0701/0801", "0711/0811"] },',
    'columns = ["1:1", "2:1"]',
    'value = "4-4", setup = "0303" }',
  ])
    assert.ok(text.includes(line), `${line} is not in:\n${text}`);
  assert.match(text, /type = "town", cells = \["0[89]0[45]"\]/);
});

designTest("forms and typing share one history, which gives back every byte", async (page) => {
  const kit = "# Mine\r\n[kit]\r\ntitle   = 'Ford' # short\r\n\r\n[decks.fate]\r\nfile = 'fate.csv'\r\n";
  const csv = 'Name;Text\r\n"Dust";Dry\r\nLull;{{ 1 +* }}\r\n';
  await page.goto(address);
  await openZip(page, zipOf({ "kit.toml": kit, "fate.csv": csv }));
  await field(page, "Title").fill("Fords");
  await go(page, "Decks");
  await page.locator('.grid .error[data-row="1"][data-column="1"]').click();
  await page.keyboard.type("Calm; still\n");
  await pageSays(page, "Calm; still");
  await button(page, "Text").click();
  await editor(page).getByText("Fords").waitFor();
  await typeAtEnd(page, 'title = "Luck"\n');
  await tab(page, "Design");
  await page.locator(".outline button", { hasText: "Luck" }).waitFor();
  assert.equal(await kitText(page), `${kit.replace("Ford", "Fords")}title = "Luck"\r\n`);
  assert.equal(await kitText(page, "fate.csv"), csv.replace("{{ 1 +* }}", '"Calm; still"'));
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  assert.deepEqual([await kitText(page), await kitText(page, "fate.csv")], [kit, csv]);
});

designTest(
  "a roster is chosen by touch from a workbook, which then becomes CSV",
  async (page) => {
    const kit = fs.readFileSync(path.join(project, "data/saltmarch/forces.toml"), "utf8").split("[rosters.")[0];
    await page.goto(address);
    await openZip(
      page,
      zipOf({ "kit.toml": kit, "armies.xlsx": fs.readFileSync(path.join(project, "data/saltmarch/armies.xlsx")) }),
    );
    await add(page, "Roster", "Watch");
    await field(page, "Faction").selectOption("wardens");
    await field(page, "Max points").fill("100");
    await button(page, /^Add Rifle section/).tap();
    await page.locator(".totals", { hasText: /^[1-9]/ }).waitFor();
    const before = parseInt(await page.locator(".totals strong").textContent());
    await page.locator(".option input").first().tap();
    const extra = parseInt(await page.locator(".option .help").first().textContent());
    await button(page, "More: Rifle section").tap();
    await sees(page, `${2 * (before + extra)} of 100 points: ${2 * (before + extra) - 100} over`);
    await field(page, "Max points").fill("");
    await go(page, "Weapons");
    await button(page, "Turn into editable CSV").tap();
    await button(page, "Add column").waitFor();
    await checkSays(page, /./);
    await cell(page, 0, 0).tap();
    await cell(page, 0, 0).tap();
    await page.keyboard.type(" mark two\n");
    await checkSays(page, /^(?!.*error)/);
    assert.match(await kitText(page, "units.csv"), / mark two/);
    assert.match(
      await kitText(page),
      /\[unit_types\]\nfile = "units.csv"\ncolumns.*\noptions = \{ file = "options.csv" \}/,
    );
  },
  { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true },
);
