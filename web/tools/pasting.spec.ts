// Runs files in the editor, in Firefox or WebKit, for cmd/selfbench.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, readLastRun, spyInPage, test } from "../e2e/fixtures";
import { STARTERS } from "../engines/fixtures";
import { button, expectText, openFile, STATUS, texts } from "../engines/reading";
import { PATIENCE_MS } from "../engines/tab";

test("pasted files", async ({ site }) => {
  const visits = [];
  const { tab, close } = await STARTERS[process.env.BENCH_ENGINE]();
  await tab.goto(`${site}#/edit`);
  await expectText(tab, ".cm-content").toContain("Benchmark");
  await tab.evaluate(spyInPage);
  for (const path of process.env.BENCH_FILES.split("\n")) {
    await openFile(tab, readFileSync(path, "utf8"));
    await expectText(tab, STATUS).not.toMatch(/^Finished/);
    await tab.click(button("Run"));
    // Seldom, since asking disturbs the run.
    await expect
      .poll(async () => (await texts(tab, STATUS)).join(), { intervals: [2000], timeout: PATIENCE_MS })
      .toMatch(/^Finished/);
    visits.push({ run: await tab.evaluate(readLastRun) });
  }
  await close();
  writeFileSync(process.env.BENCH_OUTPUT ?? "", JSON.stringify(visits));
});
