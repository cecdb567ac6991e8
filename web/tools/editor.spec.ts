// Times edits and watches memory in the real editor, for cmd/selfbench.
import { readFileSync, writeFileSync } from "node:fs";
import { openEditor, paste } from "../e2e/editing";
import { expect, runToTheEnd, status, test } from "../e2e/fixtures";
import { downloadedBytes, timeToLink, timeToTurns } from "./building";
import { residentBytes } from "./memory";

const { BENCH_SOURCE = "", BENCH_CYCLES, BENCH_OUTPUT = "" } = process.env;

test("edits", async ({ browser, page, site }) => {
  await page.addInitScript(() => performance.setResourceTimingBufferSize(2000));
  const text = readFileSync(BENCH_SOURCE, "utf8");
  await openEditor(page, site, text);
  await runToTheEnd(page);
  // The marks follow the run.
  await page.waitForTimeout(3000);
  const { programs } = await (await page.request.get(`${site}toolchain/manifest.json`)).json();
  const helpBytes = programs.assist.bytes;
  const firstBytes =
    (await downloadedBytes(page, "^http")) - (await downloadedBytes(page, programs.assist.file));
  await page.reload();
  await runToTheEnd(page);
  const againBytes = await downloadedBytes(page, "toolchain.*bin$");

  const cycles = [];
  while (cycles.length < Number(BENCH_CYCLES)) {
    await paste(page, text.replace("edit = 0", `edit = ${cycles.length + 1}`));
    const linkedMs = await timeToLink(page);
    await expect(status(page)).toHaveText(/^Finished/);
    await page.waitForTimeout(1000);
    cycles.push({ linkedMs, workers: page.workers().length, memoryBytes: await residentBytes(browser) });
  }
  const afterPauseMs = [];
  for (const edit of [-1, -2, -3]) {
    await paste(page, text.replace("edit = 0", `edit = ${edit}`));
    await page.waitForTimeout(3000);
    afterPauseMs.push(await timeToTurns(page));
    await expect(status(page)).toHaveText(/^Finished/);
  }
  writeFileSync(BENCH_OUTPUT, JSON.stringify({ afterPauseMs, firstBytes, againBytes, helpBytes, cycles }));
});
