// Times edits and watches memory in the real editor, for cmd/selfbench.
import { readFileSync, writeFileSync } from "node:fs";
import { openEditor, paste } from "../e2e/editing";
import { button, expect, runToTheEnd, status, test } from "../e2e/fixtures";
import { residentBytes } from "./memory";

const { BENCH_SOURCE = "", BENCH_CYCLES, BENCH_OUTPUT = "" } = process.env;

/** Watches from inside the page. The sandbox's frame is made once the program is linked. */
function watchEdit(): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  let pressed = 0;
  addEventListener("click", () => (pressed = performance.now()), { capture: true, once: true });
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const text = document.querySelector("[role=status]").textContent;
      if (pressed && text === "Linking") times.compiledMs ??= performance.now() - pressed;
      if (!document.querySelector("iframe")) return;
      observer.disconnect();
      resolve({ ...times, linkedMs: performance.now() - pressed });
    });
    observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  });
}

function downloadedBytes(): number {
  return [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter(({ name }) => name.startsWith("http"))
    .reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).encodedBodySize, 0);
}

function packBytes(): number {
  const parts = performance.getEntriesByType("resource").filter(({ name }) => /toolchain.*bin$/.test(name));
  return parts.reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).encodedBodySize, 0);
}

test("edits", async ({ browser, page, site }) => {
  await page.addInitScript(() => performance.setResourceTimingBufferSize(2000));
  const text = readFileSync(BENCH_SOURCE, "utf8");
  await openEditor(page, site, text, "&before=previous");
  await runToTheEnd(page);
  const firstBytes = await page.evaluate(downloadedBytes);
  await page.reload();
  await runToTheEnd(page);
  const againBytes = await page.evaluate(packBytes);

  const cycles = [];
  while (cycles.length < Number(BENCH_CYCLES)) {
    await paste(page, text.replace("edit = 0", `edit = ${cycles.length + 1}`));
    const [times] = await Promise.all([page.evaluate(watchEdit), button(page, "Run").click()]);
    await expect(status(page)).toHaveText(/^Finished/);
    await page.waitForTimeout(300);
    cycles.push({ ...times, workers: page.workers().length, memoryBytes: await residentBytes(browser) });
  }
  writeFileSync(BENCH_OUTPUT, JSON.stringify({ firstBytes, againBytes, cycles }));
});
