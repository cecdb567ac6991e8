// Times the Compare page on one file of many runs, for cmd/selfbench.
import { writeFileSync } from "node:fs";
import { expect, test } from "../e2e/fixtures";

const { BENCH_RESULTS = "", BENCH_OUTPUT = "" } = process.env;

test("many runs", async ({ page, site }) => {
  await page.goto(`${site}#/compare`);
  const tasks = await page.evaluateHandle(() => {
    const tasks = [0];
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({
      type: "longtask",
    });
    return tasks;
  });
  const start = Date.now();
  await page.getByLabel("Open files").setInputFiles(BENCH_RESULTS);
  // Not by role, since working roles out is itself a long task.
  await expect(page.locator('[aria-label="Across machines"] .points').first()).toBeAttached();
  const drawnMs = Date.now() - start;
  await page.waitForTimeout(1000);
  writeFileSync(
    BENCH_OUTPUT,
    JSON.stringify({ drawnMs, longestTaskMs: Math.max(...(await tasks.jsonValue())) }),
  );
});
