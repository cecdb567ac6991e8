import { button, cell, expect, expectNoWorkers, runToTheEnd, status, test } from "./fixtures";
import { saved } from "./sharing";

test("a sweep says what it will take, fills in, and finds where lines cross", async ({ page, probeSite }) => {
  await page.goto(`${probeSite}#/scenario/slopes?mode=quick`);
  await page.getByLabel("Sweep").selectOption("steps");
  await page.getByLabel("Steps").fill("1k, 10");
  await expect(page).toHaveURL(/sweep=steps:1k,%2010$/);
  await expect(page.getByText("It takes about 4 s.")).toBeVisible();
  await runToTheEnd(page);

  await expect(status(page)).toHaveText(/at 2 points/);
  await expect(page.locator(".chart .lines path")).toHaveCount(2);
  await expect(page.locator(".chart .points > *")).toHaveCount(4);
  await expect(page.locator(".answer")).toHaveText(/^In WebAssembly, as steps goes from 10 to 1,000, /);
  await page.getByLabel("Show", { exact: true }).selectOption("steps-taken");
  await expect(page.getByRole("list", { name: "Where lines cross" })).toHaveText(
    "growing and fixed cross between steps=10 and 1,000, near 100: growing is lower before, and fixed after.",
  );

  await page.getByLabel("In detail").selectOption("10");
  await page.getByLabel("Baseline").selectOption("growing");
  await expect(await cell(page, "growing", "Verdict")).toHaveText("baseline");
  await expect(await cell(page, "growing", "Steps taken")).toHaveText("10");
  await page.getByLabel("Log axis for steps").uncheck();
  await expect(page).toHaveURL(/axis=linear/);
  await expectNoWorkers(page);
});

test("a stopped sweep keeps its finished points", async ({ page, probeSite }) => {
  await page.goto(
    `${probeSite}#/scenario/slopes?mode=quick&sweep=steps:${Array.from({ length: 24 }, (_, i) => i + 1)}`,
  );
  await button(page, "Run").click();
  await expect(page.getByText(/point ([3-9]|1\d) of 24/)).toBeVisible();
  expect(await page.locator("[data-origin=live] .chart .points > *").count()).toBeGreaterThanOrEqual(4);
  await button(page, "Stop").click();
  await expect(status(page)).toHaveText(/^Stopped after \d+ rounds at \d+ points/);
  await expect(page.getByText("Partial result")).toBeVisible();
  await expect(page.locator(".answer")).toContainText("as steps goes from 1 to");
  await page.getByLabel("In detail").selectOption("1");
  expect(String(await saved(page, "SVG"))).toContain("stopped early");
  await button(page, "Export").click();
  expect(String(await saved(page, "Markdown"))).toContain(await page.locator(".answer").textContent());
  await page.getByLabel("Show", { exact: true }).selectOption("samples");
  await expect(page.getByText("These are at steps=1.")).toBeVisible();
  await expectNoWorkers(page);
});

test("a sweep that fails part of the way keeps what came before", async ({ page, probeSite }) => {
  await page.goto(`${probeSite}#/scenario/faults?mode=quick&sweep=fault:none,panic,checksum`);
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText(
    "at fault=checksum, the variants do not do the same work",
  );
  await expect(page.locator(".chart .points > *")).toHaveCount(5);
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("faulty, at fault=panic: Failed");
});

test("a baseline that a point lacks is noted, and no line crosses a point that was not measured", async ({
  page,
  site,
}) => {
  await page.goto(
    `${site}#/scenario/events?mode=quick&events=2k&sweep=targets:sealed,open,both&baseline=table`,
  );
  await runToTheEnd(page);
  await expect(
    page.getByText("The ratios are to table where it was measured, but at targets=open"),
  ).toBeVisible();
  // The first line is of a variant that has the first and the last point.
  await expect(page.locator(".chart .lines path").first()).toHaveAttribute("d", /^M[^L]*M[^L]*$/);
});
