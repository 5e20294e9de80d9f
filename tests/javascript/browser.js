// Helpers for the tests that run in Chromium, which is $CHROMIUM or else the one on PATH.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Opens `url` in a new profile. An uncaught exception in the page fails the test. */
export async function openPage(test, browser, url, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  test.after(async () => {
    await context.close();
    test.assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}
