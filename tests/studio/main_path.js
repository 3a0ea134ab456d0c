// Runs in any browser, with the studio in a frame, and posts what came of it to browsers_test.js.
const frame = document.querySelector("iframe");
const all = (selector) => [...(frame.contentDocument?.querySelectorAll(selector) ?? [])];

async function find(selector, text = "") {
  for (const end = Date.now() + 500_000; Date.now() < end;) {
    const found = all(selector).find((element) => element.textContent.includes(text));
    if (found) return found;
    await new Promise((later) => setTimeout(later, 100));
  }
  throw new Error(
    `no ${selector} says "${text}" in: ${frame.contentDocument.getElementById("app").innerText.slice(0, 1500)}`,
  );
}

async function walk() {
  (await find(".games a", "The Bridge")).click();
  await find(".page p", "Boer War skirmish");
  const author = await find('.item input[aria-label="Author"]');
  const type = (value) => Object.assign(author, { value }).dispatchEvent(new Event("input"));
  const before = author.value;
  type("AN UMPIRE");
  await find(".page p", "AN UMPIRE");
  type(before);
  (await find(".tabs a", "Write")).click();
  const line = await find(".cm-line .is-text", "A Boer War skirmish");
  line.firstChild.insertData(0, "Nightly. ");
  await find(".page p", "Nightly. A Boer War");
  await find(".keeping", "Kept in this browser");
  await new Promise((loaded) => {
    frame.onload = loaded;
    frame.contentWindow.location.reload();
  });
  await find(".page p", "Nightly. A Boer War");
  (await find(".tabs a", "Odds")).click();
  await find("td", "16.67%");
  (await find(".tabs a", "Print")).click();
  const pack = new Promise((made) => (frame.contentWindow.URL.createObjectURL = (blob) => (made(blob), "#")));
  frame.contentWindow.HTMLAnchorElement.prototype.click = () => {};
  (await find("button:enabled", "Download the pack")).click();
  return pack;
}

walk().then(
  (pack) => fetch("/pack", { method: "POST", body: pack }),
  (why) => fetch("/fault", { method: "POST", body: String(why) }),
);
