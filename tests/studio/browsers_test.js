// The main path in Firefox and WebKitGTK: open a game, edit it, reload, ask the odds and print.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";

const project = path.join(import.meta.dirname, "../..");
const pages = {
  "/": '<!doctype html><iframe src="studio.html" width="1300" height="800"></iframe><script type="module" src="path.js"></script>',
  "/studio.html": fs.readFileSync(path.join(project, "build/web/studio.html")),
  "/path.js": fs.readFileSync(path.join(import.meta.dirname, "main_path.js")),
};

/** Firefox calls home as it starts. With this server as its proxy, those calls go no further. */
function firefox(url, home) {
  const { hostname, port } = new URL(url);
  const proxy = {
    type: 1,
    http: hostname,
    ssl: hostname,
    http_port: Number(port),
    ssl_port: Number(port),
    failover_direct: false,
    allow_bypass: false,
  };
  const settings = {
    "network.dns.disabled": true,
    "network.connectivity-service.enabled": false,
    "network.captive-portal-service.enabled": false,
  };
  for (const [name, value] of Object.entries(proxy)) settings[`network.proxy.${name}`] = value;
  const lines = Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  fs.writeFileSync(path.join(home, "user.js"), lines.join(""));
  return ["firefox-esr", "--headless", "--no-remote", "--window-size=1400,900", "--profile", home, url];
}

function webkit(url) {
  const programs = execFileSync("find", ["/usr/lib", "/usr/libexec", "-maxdepth", "3", "-name", "MiniBrowser"], {
    encoding: "utf8",
  });
  return [
    "xvfb-run",
    "--auto-servernum",
    "--server-args=-screen 0 1400x900x24",
    programs.split("\n")[0],
    "--geometry=1400x900",
    url,
  ];
}

for (const [name, commandFor] of Object.entries({ Firefox: firefox, WebKitGTK: webkit })) {
  test(`${name} prints the bytes that the command line does`, { timeout: 700_000 }, async (t) => {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), "muster-"));
    const server = http.createServer(async (request, response) => {
      if (["/pack", "/fault"].includes(request.url)) server.emit("ended", request.url, await buffer(request));
      response.writeHead(request.url in pages ? 200 : 404, {
        "Content-Type": request.url.endsWith(".js") ? "text/javascript" : "text/html",
      });
      response.end(pages[request.url]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const [program, ...words] = commandFor(`http://127.0.0.1:${server.address().port}/`, home);
    const browser = spawn(program, words, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
    const exited = once(browser, "exit");
    t.after(async () => {
      server.close().closeAllConnections();
      if (browser.exitCode === null) process.kill(-browser.pid);
      await exited;
      fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    });
    const [outcome, body] = await Promise.race([
      once(server, "ended"),
      exited.then(() => ["/fault", `${program} ended`]),
    ]);
    assert.equal(outcome, "/pack", outcome === "/fault" ? String(body) : undefined);

    const kit = path.join(home, "bridge");
    fs.cpSync(path.join(project, "data/bridge"), kit, { recursive: true });
    fs.writeFileSync(
      `${kit}/kit.toml`,
      fs.readFileSync(`${kit}/kit.toml`, "utf8").replace("A Boer War", "Nightly. $&"),
    );
    execFileSync(process.env.MUSTER ?? path.join(project, "build/muster"), ["build", kit, "-o", home + "/out"], {
      stdio: "pipe",
    });
    assert.ok(body.equals(fs.readFileSync(`${home}/out/bridge/public/pack.pdf`)));
  });
}
