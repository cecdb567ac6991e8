// Times first visits to events in Firefox or WebKit, for cmd/selfbench. The first is in thorough mode.
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, readLastRun, spyInPage, test } from "../e2e/fixtures";
import { STARTERS } from "../engines/fixtures";
import { button, expectText } from "../engines/reading";
import { PATIENCE_MS } from "../engines/tab";
import { READING_TIME_MS } from "./pace";

function timeTheAnswer() {
  let pressed = 0;
  addEventListener("click", () => (pressed = performance.now()), { capture: true });
  new MutationObserver(() => {
    if (document.querySelector("[data-origin=visitor] .answer"))
      window.answerMs ??= performance.now() - pressed;
  }).observe(document.body, { childList: true, subtree: true });
}

test("first visits", async ({ site }) => {
  const visits = [];
  for (const mode of ["thorough", ...Array(Number(process.env.BENCH_VISITS)).fill("default")]) {
    const { tab, close } = await STARTERS[process.env.BENCH_ENGINE]();
    await tab.goto(`${site}#/scenario/events?mode=${mode}`);
    await expectText(tab, "main").toContain("A recorded result");
    await tab.evaluate(spyInPage);
    await tab.evaluate(timeTheAnswer);
    await sleep(READING_TIME_MS);
    await tab.click(button("Run"));
    const answerMs = () => tab.evaluate(() => window.answerMs ?? 0);
    // Seldom, since asking disturbs the run.
    await expect.poll(answerMs, { intervals: [3000], timeout: 3 * PATIENCE_MS }).toBeGreaterThan(0);
    visits.push({ answerMs: await answerMs(), run: await tab.evaluate(readLastRun) });
    await close();
  }
  writeFileSync(process.env.BENCH_OUTPUT ?? "", JSON.stringify(visits));
});
