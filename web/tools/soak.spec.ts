// Makes many runs in one tab, with all that may interrupt one, for cmd/selfbench.
import { writeFileSync } from "node:fs";
import { button, expect, status, test } from "../e2e/fixtures";
import { residentBytes } from "./memory";

test("runs", async ({ browser, page, site }) => {
  const measuring = () => expect(status(page)).toHaveText(/^(Measuring|Finished)/);
  const endings = [
    () => expect(status(page)).toHaveText(/^Finished/),
    () => measuring().then(() => button(page, "Stop").click({ force: true })),
    () => button(page, "Stop").click({ force: true }),
    () => measuring().then(() => page.getByRole("link", { name: "Compare" }).click()),
    () =>
      page
        .getByRole("radio", { name: "sorted" })
        .check()
        .then(() => expect(page.getByText("The settings have changed")).toBeVisible()),
  ];
  const cycles = [];
  while (cycles.length < Number(process.env.BENCH_CYCLES)) {
    await page.goto(`${site}#/scenario/events?mode=quick&targets=open&events=${2000 + cycles.length}`);
    await button(page, "Run").click();
    await endings[cycles.length % endings.length]();
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    await page.waitForTimeout(300);
    cycles.push({ workers: page.workers().length, memoryBytes: await residentBytes(browser) });
  }
  writeFileSync(process.env.BENCH_OUTPUT ?? "", JSON.stringify(cycles));
});
