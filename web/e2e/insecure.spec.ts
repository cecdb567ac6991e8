import { openEditor, sample } from "./editing";
import { A_TIME, button, expect, row, runToTheEnd, test } from "./fixtures";
import { linkIn } from "./sharing";

test("run, compile, share and embed work over plain HTTP, as on a phone", { tag: "@slow" }, async ({
  page,
  plainSite,
}) => {
  const site = plainSite.replace("127.0.0.1", "phone.test");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${site}#/scenario/events?events=2k&mode=quick&targets=open`);
  expect(
    await page.evaluate(() => [isSecureContext, typeof crypto.subtle, typeof navigator.clipboard]),
  ).toEqual([false, "undefined", "undefined"]);
  await runToTheEnd(page);
  await button(page, "Embed").click();
  await page.locator("benchpad-demo").scrollIntoViewIfNeeded();
  await expect(page.locator("iframe").contentFrame().locator(".answer")).toContainText(
    "Author: In WebAssembly",
  );

  await openEditor(page, site, sample("join"));
  await runToTheEnd(page);
  await button(page, "Share").click();
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  await page.goto(await linkIn(page));
  await expect(page.getByText("Shared result")).toBeVisible();
  await expect(row(page, "Builder")).toContainText(A_TIME);
});
