// Times one native run from the page, for cmd/selfbench.
import { readFileSync, writeFileSync } from "node:fs";
import { openEditor } from "../e2e/editing";
import { button, test } from "../e2e/fixtures";
import { saved } from "../e2e/sharing";

const { BENCH_SOURCE = "", BENCH_OUTPUT = "" } = process.env;

test("run", async ({ page, nativeSite }) => {
  await page.goto(nativeSite);
  await openEditor(page, nativeSite.replace(/#.*/, ""), readFileSync(BENCH_SOURCE, "utf8"), "&mode=default");
  // The editor reads the code first.
  await page.waitForTimeout(4000);
  const start = performance.now();
  await button(page, "Run natively").click();
  await page.waitForFunction(
    () => /^Finished/.test(document.querySelector("[role=status]").textContent),
    null,
    { polling: 100, timeout: 0 },
  );
  const seconds = (performance.now() - start) / 1000;
  await button(page, "Share").click();
  const [run] = JSON.parse(String(await saved(page, "Save the file"))).runs;
  writeFileSync(BENCH_OUTPUT, JSON.stringify({ seconds, run }));
});
