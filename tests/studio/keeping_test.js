import assert from "node:assert/strict";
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
  filesIn,
  ford,
  openFile,
  openKit,
  openZip,
  pageSays,
  pick,
  project,
  sees,
  studioTest,
  typeAtEnd,
  zipOf,
} from "./harness.js";

const isKept = (page) => sees(page, "Kept in this browser");
const editorHas = (page, text) => editor(page).getByText(text).waitFor();

studioTest("a shipped game becomes the user's own, and outlasts a reload and a closed tab", async (page, context) => {
  await page.goto(`${address}#game=bridge`);
  await typeAtEnd(page, "\n# Mine");
  await isKept(page);
  await sees(page, "Not yet saved to a file");
  await page.reload();
  await typeAtEnd(page, " too");
  await isKept(page);
  await page.close();
  const next = await context.newPage();
  await next.goto(address);
  await next.locator(".rows a", { hasText: "The Bridge" }).click();
  const original = fs.readFileSync(path.join(project, "data/bridge/kit.toml"), "utf8");
  assert.equal(String((await downloadKit(next))["bridge/kit.toml"]), `${original}\n# Mine too`);
  await sees(next, "Saved as a download");
});

studioTest("beyond 100 versions some are thinned, and never the first", async (page) => {
  await openKit(page);
  await typeAtEnd(page, "# Later");
  await page.keyboard.press("Control+s");
  await button(page, "Mark this version").evaluate((mark) => Array.from({ length: 120 }, () => mark.click()));
  await page.locator("dialog li").nth(99).waitFor();
  await isKept(page);
  await page.reload();
  await button(page, "Save…").click();
  await sees(page, "As it was opened");
  assert.equal(await page.locator("dialog li").count(), 100);
});

studioTest("an earlier version comes back, and so does the one that it replaced", async (page) => {
  await openKit(page);
  await typeAtEnd(page, "# Later");
  const goBack = async (label) => {
    await page.keyboard.press("Control+s");
    await button(page.locator("dialog li", { hasText: label }).first(), "Go back to this").click();
    await page.locator("dialog").waitFor({ state: "detached" });
  };
  await goBack("As it was opened");
  assert.equal(String((await downloadKit(page))["ford/kit.toml"]), ford);
  await goBack("Before you went back");
  await editorHas(page, "# Later");
});

studioTest("two tabs share their changes, and lose neither side of a clash", async (page, context) => {
  await openKit(page, { "kit.toml": ford, "notes.md": "Notes" });
  const [other, deaf] = [await context.newPage(), await context.newPage()];
  await deaf.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  for (const each of [other, deaf]) await each.goto(page.url());
  await editorHas(deaf, "Wading");
  await typeAtEnd(other, "# From the second");
  await editorHas(page, "# From the second");
  await typeAtEnd(deaf, "# From the third");
  await sees(deaf, "Another tab changed kit.toml too");
  await editorHas(page, "# From the third");
  await button(page, "Save…").click();
  await button(page.locator("dialog li", { hasText: "As another tab had it" }), "Go back to this").click();
  await editorHas(other, "# From the second");
  await openFile(deaf, "notes.md");
  await typeAtEnd(deaf, " more");
  await openFile(deaf, "kit.toml");
  await editorHas(deaf, "# From the second");
});

studioTest("a crashed worker is replaced", async (page) => {
  await openKit(page);
  await pageSays(page, "Men wade");
  const crash = () =>
    setTimeout(() =>
      (() => {
        throw new Error("a crash");
      })(),
    );
  await page.evaluate(() => addEventListener("error", (event) => event.preventDefault()));
  const workers = page.workers();
  await Promise.all(
    workers.map((worker) => Promise.all([worker.waitForEvent("close"), worker.evaluate(crash).catch(() => {})])),
  );
  await typeAtEnd(page, '[[rules]]\ntitle = "After"\ntext = "Still here."');
  await pageSays(page, "Still here.");
  await checkSays(page, "No mistakes found");
});

studioTest("full storage is said at once, with a download, and keeping resumes", async (page) => {
  await openKit(page);
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.isFull && this.name === "blobs") throw new DOMException("", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
  await typeAtEnd(page, "# Precious");
  await sees(page, "This browser's storage is full.");
  const { bytes } = await downloadBy(page, () => button(page, "Download the kit").click());
  assert.equal(String(filesIn(bytes)["ford/kit.toml"]), `${ford}# Precious`);
  // At one moment, since any other save would also clear the band.
  await button(page, "Try again").evaluate((retry) => {
    window.isFull = false;
    retry.click();
  });
  await isKept(page);
  await page.reload();
  await editorHas(page, "# Precious");
});

studioTest("with storage refused, a kit still works and can be returned to", async (page) => {
  await page.addInitScript(
    () =>
      (IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      }),
  );
  await openKit(page);
  await sees(page, "Your changes are not being kept.");
  await typeAtEnd(page, "# Precious");
  await page.getByRole("link", { name: /front page/ }).click();
  await page.getByRole("link", { name: "The Ford" }).click();
  await editorHas(page, "# Precious");
});

studioTest("version 1 of the stored form opens", async (page) => {
  await page.goto(address.replace("studio.html", "package.json"));
  await page.evaluate(
    (text) =>
      new Promise((done) => {
        const opening = indexedDB.open("muster-studio", 1);
        opening.onupgradeneeded = () => {
          const db = opening.result;
          const listing = (id) => new Map([["kit.toml", id]]);
          db.createObjectStore("kits", { keyPath: "id" }).put({
            id: "k",
            name: "ford",
            title: "The Ford",
            changed: 2,
            listing: listing("b"),
          });
          const blobs = db.createObjectStore("blobs");
          blobs.put(new TextEncoder().encode(`${text}# Old`), ["k", "a"]);
          blobs.put(new TextEncoder().encode(`${text}# New`), ["k", "b"]);
          const versions = db.createObjectStore("versions", { keyPath: "number", autoIncrement: true });
          versions.createIndex("kit", "kit");
          versions.add({ kit: "k", time: 1, label: "As it was opened", listing: listing("a") });
        };
        opening.onsuccess = () => done(opening.result.close());
      }),
    ford,
  );
  await page.goto(`${address}#kit=k`);
  await editorHas(page, "# New");
  await button(page, "Save…").click();
  await button(page, "Go back to this").click();
  await editorHas(page, "# Old");
});

studioTest("a zip that is too large, lies, or leaves its folder is refused", async (page) => {
  const withSize = (size) => {
    const zip = zipOf({ "kit.toml": Array.from({ length: 3e5 }, (_, i) => i * i).join() });
    zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
    return zip;
  };
  await page.goto(address);
  for (const [zip, said] of [
    [zipOf({ "kit.toml": ford, "a/../../up.toml": "" }), "would land outside the kit"],
    [zipOf({ "kit.toml": ford, "..\\up.toml": "" }), "would land outside the kit"],
    [zipOf({ "C:/up.toml": "" }), "would land outside the kit"],
    [withSize(3e8), "holds over 200 MB"],
    [withSize(10), "is damaged"],
    [Buffer.from("not a zip"), "is damaged"],
    [zipOf({ "notes.txt": "" }), "There is no kit in that"],
  ]) {
    await openZip(page, zip);
    await sees(page, said);
    await button(page, "Dismiss").click();
  }
});

studioTest("a dropped zip opens without its wrapping and litter", async (page) => {
  await page.goto(address);
  await drop(
    page,
    "x.zip",
    zipOf({
      "games/gué/kit.toml": ford,
      "games/gué/.DS_Store": "",
      "games/gué/out/gué/manifest.json": "",
      "games/gué/out/gué/public/pack.pdf": "",
      "games/gué/out/post.md": "",
      "__MACOSX/games/._kit.toml": "",
    }),
  );
  assert.deepEqual(Object.keys(await downloadKit(page)), ["gué/kit.toml", "gué/out/post.md"]);
});

studioTest("a folder opens where the browser cannot save to one", async (page) => {
  await page.addInitScript(() => delete window.showDirectoryPicker);
  await page.goto(address);
  await pick(page, "Open a folder", path.join(project, "data/rally-point"));
  await checkSays(page, /./);
  assert.ok("rally-point/layouts/templates/increments.toml" in (await downloadKit(page)));
});

// The browser's private file system stands in for the folder that a user would choose. It needs an origin.
studioTest("a kit saves to its folder, and first keeps what another program wrote there", async (page) => {
  await page.route("http://localhost/**", (route) => route.fulfill({ path: new URL(address).pathname }));
  await page.goto("http://localhost/studio.html");
  await page.evaluate(async (text) => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("ford", { create: true });
    window.put = async (name, contents) => {
      const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await stream.write(contents);
      await stream.close();
    };
    window.contents = async () =>
      Object.fromEntries(
        await Array.fromAsync(folder, async ([name, file]) => [name, await (await file.getFile()).text()]),
      );
    window.showDirectoryPicker = async () => folder;
    await Promise.all([window.put("kit.toml", text), window.put("old.md", "Old")]);
  }, ford);
  await button(page, "Open a folder").click();
  await typeAtEnd(page, "# Here");
  await openFile(page, "old.md");
  await button(page, "Delete").click();
  await page.evaluate(() => Promise.all([window.put("kit.toml", "# Elsewhere"), window.put("new.md", "New")]));
  await button(page, "Save…").click();
  await button(page, "Save to the folder ford").click();
  await page.getByText("Saved in its folder", { exact: true }).waitFor();
  assert.deepEqual(await page.evaluate(() => window.contents()), { "kit.toml": `${ford}# Here`, "new.md": "New" });
  await button(page.locator("dialog li", { hasText: "As the folder had it" }), "Go back to this").click();
  await openFile(page, "kit.toml");
  await editorHas(page, "# Elsewhere");
});
