import assert from "node:assert/strict";
import {
  address,
  button,
  checkSays,
  downloadKit,
  drop,
  editor,
  ford,
  openFile,
  openKit,
  pageSays,
  sees,
  studioTest,
  typeAtEnd,
} from "./harness.js";

const offered = (page, label) => page.locator(".cm-completionLabel").getByText(label, { exact: true }).waitFor();

async function hover(page, word) {
  await page.mouse.move(0, 0);
  await editor(page).getByText(word, { exact: true }).last().hover();
}

studioTest("a new game has its title, pages and no mistakes", async (page) => {
  await page.goto(address);
  await button(page, "Start a new game").click();
  await page.getByLabel("Its title").fill('The "Long" $& March');
  await page.keyboard.press("Enter");
  await pageSays(page, /The .Long. \$& March/);
  await checkSays(page, "No mistakes found");
});

studioTest("pages follow an edit, outlast an error, and a suggested edit mends it", async (page) => {
  await openKit(page);
  await pageSays(page, "Men wade 3 inches");
  await typeAtEnd(page, '[[rules]]\ntitle = "Swimming"\ntext = "Horses é swim {{ wdae * 2 }} inches."\n');
  await sees(page, "These are the last good pages.");
  await pageSays(page, "Men wade 3 inches");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "wdae");
  await button(page.locator(".mistakes"), "Fix it").click();
  await pageSays(page, "swim 6 inches");
  await checkSays(page, "No mistakes found");
  await button(page, "Undo").click();
  await checkSays(page, "1 error");
});

studioTest("keys, choices, ids and functions are completed, explained and found", async (page) => {
  await openKit(page, { "kit.toml": ford, "more.toml": "" });
  await openFile(page, "more.toml");
  await editor(page).focus();
  await page.keyboard.type("[proc");
  await offered(page, "procedures");
  await page.keyboard.type("edures.cross]\nori");
  await offered(page, "origin");
  await page.keyboard.type('gin = "');
  await offered(page, "invented");
  await page.keyboard.type('invented"\nsteps = "flo');
  await offered(page, "floor");
  await page.keyboard.type("or(d6 / wa");
  await offered(page, "wade");
  await page.keyboard.type('de)"');
  await hover(page, "floor");
  await sees(page, "Rounds down.");
  await hover(page, "wade");
  await sees(page, "wade = 3");
  await editor(page).getByText("wade", { exact: true }).click();
  await page.keyboard.press("F12");
  await page.locator(".cm-activeLine", { hasText: "wade = 3" }).waitFor();
});

studioTest("a section's own keys are completed beside the names of its items", async (page) => {
  await openKit(page, { "kit.toml": "[weapons.pike]\n[factions.crown]\n" });
  await typeAtEnd(page, "[units]\n");
  await page.keyboard.type("colu");
  await offered(page, "columns");
  await page.keyboard.type("mns = {}\n");
  await hover(page, "columns");
  await sees(page, "The column for each key");
  await page.keyboard.type('[unit_types.foot]\nfaction = "');
  await offered(page, "crown");
  await page.keyboard.type('crown"\nweapons = ["');
  await offered(page, "pike");
});

studioTest("a click on a page reaches its source", async (page) => {
  const text = Array(40).fill("The river runs deep and cold below the mill.").join(" ");
  await openKit(page, {
    "kit.toml": '[kit]\ncolumns = 1\n[[rules]]\ntitle = "River"\nfile = "river.md"\n',
    "river.md": text,
  });
  await pageSays(page, "deep and cold");
  const { width, height } = await page.locator("canvas").boundingBox();
  await page.locator("canvas").click({ position: { x: width / 2, y: height * 0.35 } });
  await page.locator(".writing h2", { hasText: "river.md" }).waitFor();
});

studioTest("files are added, renamed, deleted and brought back", async (page) => {
  await openKit(page);
  await button(page, "New file").click();
  await page.getByLabel("Name", { exact: true }).fill("../up");
  await page.keyboard.press("Enter");
  await sees(page, "A file must be inside the kit.");
  await page.getByLabel("Name", { exact: true }).fill("units");
  await page.keyboard.press("Enter");
  await page.locator(".writing h2", { hasText: "units.toml" }).waitFor();
  await typeAtEnd(page, "# Men");
  await button(page, "Rename").click();
  await page.getByLabel("Name", { exact: true }).fill("house/men.toml");
  await page.keyboard.press("Enter");
  await page.locator(".writing h2", { hasText: "house/men.toml" }).waitFor();
  await button(page, "Delete").click();
  await button(page.locator(".notices"), "Undo").click();
  assert.equal(String((await downloadKit(page))["ford/house/men.toml"]), "# Men");
});

studioTest("a dropped picture prints, and neither it nor a kit's text runs as script", async (page) => {
  const html = "<img src=x onerror='document.title=1'>";
  await openKit(page, {
    "kit.toml": ford.replace("The Ford", html).replace("Men wade", "![](pictures/flag.svg)\n\nMen wade"),
  });
  await checkSays(page, "flag.svg");
  await drop(
    page,
    "flag.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" onload="top.document.title=1"><script>top.document.title=1</script><rect width="200" height="200" fill="#f00"/></svg>',
  );
  await page.locator(".other-file img").waitFor();
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const pixels = canvas?.width ? canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data : [];
    return pixels.some((red, i) => i % 4 === 0 && red === 255 && pixels[i + 1] === 0 && pixels[i + 2] === 0);
  });
  assert.equal(await page.locator("h1").textContent(), html);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title=1" })),
  );
  assert.equal(await page.title(), `${html} · Muster`);
});

studioTest("an edited file keeps its line ends, and another encoding is read", async (page) => {
  const csv = Buffer.from("title\r\nCafé\r\n", "latin1");
  await openKit(page, { "kit.toml": ford.replaceAll("\n", "\r\n"), "cards.csv": csv, "other.csv": csv });
  await typeAtEnd(page, "# End\n");
  await openFile(page, "cards.csv");
  await editor(page).getByText("Café").waitFor();
  await typeAtEnd(page, "Thé");
  const files = await downloadKit(page);
  assert.equal(String(files["ford/kit.toml"]), `${ford}# End\n`.replaceAll("\n", "\r\n"));
  assert.equal(String(files["ford/cards.csv"]), "\uFEFFtitle\r\nCafé\r\nThé");
  assert.deepEqual(files["ford/other.csv"], csv);
});

studioTest("a long book draws only the pages near the screen, and keeps its place through an edit", async (page) => {
  const rules = Array.from(
    { length: 150 },
    (_, i) => `[[rules]]\ntitle = "Part ${i}"\nnew_page = true\ntext = "Words of part ${i}."\n`,
  );
  await openKit(page, {
    "kit.toml": rules.join("") + "[[rules]]\ntitle = 'Last'\nfile = 'last.md'",
    "last.md": "The end",
  });
  await pageSays(page, "Part 1");
  await page.locator(".page").last().scrollIntoViewIfNeeded();
  await pageSays(page, "Words of part 149");
  await openFile(page, "last.md");
  await typeAtEnd(page, " at last.");
  await pageSays(page, "The end at last.");
  assert.ok((await page.locator("canvas").count()) >= 150);
  assert.ok((await page.locator('canvas:not([width="0"])').count()) < 6);
});

studioTest("the manual is searched, and its links followed", async (page) => {
  await page.goto(address);
  await button(page, "Manual").click();
  await page.getByLabel("Search the manual").fill("house rules");
  await button(page, /^Kits: House rules/).click();
  await page.locator(".prose a", { hasText: "rules language" }).first().click();
  await page.getByRole("heading", { name: "The rules language" }).waitFor();
});
