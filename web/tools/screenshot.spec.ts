// Takes the README's picture from a real run.
import { fileURLToPath } from "node:url";
import { button, test } from "../e2e/fixtures";

test.use({ viewport: { width: 960, height: 1200 }, deviceScaleFactor: 1.5 });

test("screenshot", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/events?mode=thorough&scale=log`);
  await button(page, "Run").click();
  await page.waitForFunction(() => document.querySelector("[data-origin=visitor] .answer"), null, {
    polling: 1000,
  });
  const path = fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url));
  await page.locator(".results .panel").screenshot({ path });
});
