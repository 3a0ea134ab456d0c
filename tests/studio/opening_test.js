// What comes in by a drop or a button: files alone, folders, fonts and profiles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {
  address,
  button,
  checkSays,
  downloadBy,
  downloadKit,
  drop,
  editor,
  ford,
  openKit,
  openZip,
  pageSays,
  pick,
  project,
  scratch,
  sees,
  studioTest,
  tab,
  typeAtEnd,
  zipOf,
} from "./harness.js";

const share = path.join(project, "build/web/share/muster");

function workbook(rows) {
  const cell = (value) =>
    value.startsWith("#") ? `<c t="e"><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const cells = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const link = (type, target) =>
    `<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  return zipOf({
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="Units" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": link("worksheet", "units.xml"),
    "xl/units.xml": `<worksheet><sheetData>${cells}</sheetData></worksheet>`,
  });
}

const army = (points) =>
  workbook([
    ["Name", "Move", "Points"],
    ["Pikemen", "6", points],
  ]);

studioTest("a workbook alone is a kit, whose mistakes name their cells, and a newer copy replaces it", async (page) => {
  await page.goto(address);
  await drop(page, "army.xlsx", army("120"));
  await pageSays(page, /Pikemen.*120/i);
  await drop(page, "army (1).xlsx", army("#REF!"));
  await sees(page, "Replaced army.xlsx.");
  await button(page, "army.xlsx, sheet Units, cell C2").first().click();
  await page.locator(".sheet-row mark", { hasText: "#REF!" }).waitFor();
  assert.equal(await editor(page).isVisible(), false);
  await drop(page, "army.xlsx", army("135"));
  await pageSays(page, /Pikemen.*135/i);
  assert.equal(await page.locator(".sheet-row").count(), 0);
  const files = await downloadKit(page);
  assert.deepEqual(Object.keys(files).sort(), ["army/army.xlsx", "army/kit.toml"]);
  assert.match(String(files["army/kit.toml"]), /file = "army.xlsx"/);
});

studioTest(
  "a spreadsheet of sides, a roster and a rulebook each give pages, and a damaged file says why not",
  async (page) => {
    const roster = `<roster name="Patrol"><forces><force name="Main"><selections>
    <selection name="Dragoons" type="unit" number="1"/></selections></force></forces></roster>`;
    await page.goto(address);
    await drop(page, "broken.ods", "Not a workbook");
    await page.locator(".notice.urgent", { hasText: "broken.ods" }).waitFor();
    for (const [name, bytes, words] of [
      ["forces.csv", "Name,Side,Move\nLancers,Red,12\nJaegers,Blue,6\n", /Lancers/i],
      ["patrol.rosz", zipOf({ "patrol.ros": roster }), /Dragoons/i],
      ["rules.md", "# Moving\n\nWalk briskly.\n", "Walk briskly."],
    ]) {
      await pick(page, "Open a zip or files", {
        name,
        mimeType: "application/octet-stream",
        buffer: Buffer.from(bytes),
      });
      await pageSays(page, words);
      await page.getByRole("link", { name: "Muster: the front page" }).click();
    }
    await page.locator(".rows a", { hasText: "Rules" }).click();
    await typeAtEnd(page, '[[rules]]\ntitle = "Firing"\ntext = "Aim low."\n');
    await pageSays(page, "Aim low.");
  },
);

studioTest("a dropped folder opens, and a dropped font can be printed in", async (page, context) => {
  const folder = path.join(scratch, "ford");
  fs.mkdirSync(path.join(folder, "layouts"), { recursive: true });
  fs.writeFileSync(path.join(folder, "kit.toml"), ford.replace("[kit]", '[kit]\ntheme = "own"'));
  fs.writeFileSync(path.join(folder, "layouts/own.toml"), '[fonts]\ntext = "Rebate"\n');
  await page.goto(address);
  // Only the browser itself can drop a folder.
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
  await checkSays(page, "Rebate");
  // One of Muster's own under another name, so that only the kit's copy can serve.
  const wide = (name) => Buffer.from(name, "utf16le").swap16().toString("latin1");
  const font = fs.readFileSync(path.join(share, "fonts/Roboto-Regular.ttf"), "latin1");
  const file = path.join(scratch, "rebate.ttf");
  fs.writeFileSync(file, font.replaceAll("Roboto", "Rebate").replaceAll(wide("Roboto"), wide("Rebate")), "latin1");
  data.files = [file];
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
  await sees(page, "Added fonts/rebate.ttf.");
  await checkSays(page, "No mistakes found");
});

studioTest("a shop's colour profile is used, and a file that is none is refused", async (page) => {
  await openKit(page);
  await tab(page, "Print");
  await page.getByText("Other formats, and single items").click();
  await page.getByLabel("Format").selectOption("press");
  const choose = (buffer) =>
    pick(page, "Choose the shop's colour profile", { name: "shop.icc", mimeType: "application/octet-stream", buffer });
  const print = () => button(page, /^Download the (pack|files) for/).click();
  await choose(Buffer.from("No profile"));
  await sees(page, "Use shop.icc");
  await print();
  await page.locator(".print .findings", { hasText: "shop.icc" }).waitFor();
  const [own] = fs.readdirSync(path.join(share, "profiles"));
  await choose(fs.readFileSync(path.join(share, "profiles", own)));
  assert.ok((await downloadBy(page, print)).bytes.length > 100_000);
});

// Python writes what fflate cannot. With no way to seek, it puts each file's size after the file, as macOS does.
const streamedZip = `
import sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=0) as archive:
    with archive.open("cafQ.xlsx", "w", force_zip64=True) as file:
        file.write(sys.stdin.buffer.read())
`;

studioTest("a zip opens as macOS and Windows write it, and a locked one is refused", async (page) => {
  const locked = zipOf({ "kit.toml": ford });
  locked[locked.indexOf("PK\x01\x02") + 8] |= 1;
  await page.goto(address);
  await openZip(page, locked);
  await sees(page, "has a password");
  const zip = execFileSync("python3", ["-c", streamedZip], { input: army("120"), encoding: "buffer" });
  await openZip(page, Buffer.from(zip.toString("latin1").replaceAll("cafQ", "caf\x82"), "latin1"));
  await pageSays(page, /Pikemen/i);
  await sees(page, "café.xlsx");
});
