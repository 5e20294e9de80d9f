// The installed package works in a Vite project that has no configuration.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import test, { after } from "node:test";
import { build, createServer, preview } from "vite";
import { launchChromium, openPage } from "./browser.js";

mkdirSync("app", { recursive: true });
writeFileSync("app/index.html", '<script type="module" src="main.js"></script><output></output>');
writeFileSync(
  "app/main.js",
  `import { Engine, Game } from "libmorris";
   const game = new Game();
   game.play("a7 b6 d7");
   document.querySelector("output").append(await new Engine().bestTurn(game, { depth: 4 }));`,
);
const address = { host: "127.0.0.1", port: 0 };
const config = {
  root: "app",
  logLevel: "error",
  server: { ...address, fs: { allow: [".."] } },
  preview: address,
};
const browser = await launchChromium();
after(() => browser.close());

async function checkPage(test, server) {
  test.after(() => server.close());
  const page = await openPage(test, browser, server.resolvedUrls.local[0]);
  assert.equal(await page.locator("output:not(:empty)").textContent(), "g7");
}

test("the development server", async (test) => {
  await checkPage(test, await (await createServer(config)).listen());
});

test("a production build", async (test) => {
  await build(config);
  await checkPage(test, await preview(config));
});
