// The example page, whose static files are in $MORRIS_WEB_DIRECTORY.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test, { after } from "node:test";
import { gzipSync } from "node:zlib";
import { preview } from "vite";
import { launchChromium, openPage } from "./browser.js";

const directory = process.env.MORRIS_WEB_DIRECTORY;
const server = await preview({
  build: { outDir: directory },
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

async function openGame(test, options) {
  const page = await openPage(test, browser, server.resolvedUrls.local[0], options);
  await waitForStatus(page, "White to place");
  return page;
}

const waitForStatus = (page, text) => page.locator("#status", { hasText: text }).waitFor();
const getPoint = (page, point) => page.locator(`#points [aria-label^="${point},"]`);
const getTurns = async (page) => (await page.locator("#turns button").allTextContents()).join(" ");

async function getCenter(page, point) {
  await getPoint(page, point).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await getPoint(page, point).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function clickPoints(page, points) {
  for (const point of points.split(" ")) await page.mouse.click(...(await getCenter(page, point)));
}

async function loadText(page, button, text) {
  await page.click(button);
  await page.fill("#dialog-text", text);
  await page.click("#dialog-load");
}

test("the first move needs at most 250 kB gzipped", async (test) => {
  const page = await openGame(test);
  const urls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const paths = ["index.html", ...urls.map((url) => new URL(url).pathname)];
  const size = paths.reduce(
    (sum, path) => sum + gzipSync(readFileSync(join(directory, path))).length,
    0,
  );
  test.diagnostic(`${size} bytes`);
  assert.ok(paths.includes("/libmorris/core.wasm") && size <= 250_000, `${size} bytes in ${paths}`);
});

test("two people close a mill, and the game survives a reload in the middle of the turn", async (test) => {
  const page = await openGame(test);
  await page.selectOption("#engine-side", "");
  await clickPoints(page, "a7 b6 d7 d6 g7");
  await page.reload();
  await waitForStatus(page, "White removes a man");
  assert.equal(await page.locator('#points [aria-label$="legal"]').count(), 2);
  await clickPoints(page, "a7 b6");
  assert.equal(await getTurns(page), "1. a7 b6 2. d7 d6 3. g7xb6");
  await page.click("#undo");
  assert.equal(await getTurns(page), "1. a7 b6 2. d7 d6");
});

test("men move by drag, by two clicks and by keyboard", async (test) => {
  const page = await openGame(test);
  await page.selectOption("#engine-side", "");
  await page.selectOption("#game", "tapatan");
  await clickPoints(page, "a3 b3 c3 a2 b1 c1");
  await page.mouse.move(...(await getCenter(page, "b1")));
  await page.mouse.down();
  await page.mouse.move(...(await getCenter(page, "a1")), { steps: 3 });
  await page.mouse.up();
  await clickPoints(page, "c1 c2");
  await getPoint(page, "a3").focus();
  for (const key of ["Enter", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.match(await getTurns(page), /4\. b1-a1 c1-c2 5\. a3-b2$/);
  await waitForStatus(page, "White wins");
});

test("on a phone, the engine answers a touch and gives a hint", async (test) => {
  const page = await openGame(test, PHONE);
  await page.touchscreen.tap(...(await getCenter(page, "d6")));
  await page.locator("#turns button").nth(1).waitFor();
  await page.tap("#hint");
  await waitForStatus(page, "Try ");
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
  await page.tap("#undo");
  assert.equal(await getTurns(page), "");
});

test("a pasted game is reviewed, and exported as PGN", async (test) => {
  const page = await openGame(test);
  await loadText(page, "#edit-pgn", "1. d6 d6");
  assert.match(await page.textContent("#dialog-error"), /line 1, column 7/);
  await page.click("#dialog-close");
  await loadText(page, "#edit-pgn", '[Variant "tic-tac-toe"]\n\n1. a1 b1 2. b2 c3 3. a3 a2 4. c1');
  await page.click("#review");
  await page.locator("#graph svg").waitFor();
  await page.locator("#turns [data-mark]").first().click();
  await waitForStatus(page, "After 1... b1??");
  await page.click("#edit-pgn");
  assert.match(await page.inputValue("#dialog-text"), /b1\?\?/);
});

test("pasted text stays text", async (test) => {
  const page = await openGame(test);
  const markup = "<img src=x>";
  await loadText(
    page,
    "#edit-definition",
    `title: "${markup}"\ngrid: {columns: 3, rows: 3, line_length: 3}\nhand: 5`,
  );
  await loadText(page, "#edit-pgn", `1. b2 a1 {${markup}}`);
  await page.reload();
  await waitForStatus(page, "White to place");
  assert.deepEqual(
    [await page.textContent("#title"), await page.textContent("#comment")],
    [markup, markup],
  );
  assert.equal(await page.locator("img").count(), 0);
});
