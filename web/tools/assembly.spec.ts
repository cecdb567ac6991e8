// Times edits with the assembly pane open, for cmd/selfbench.
import { readFileSync, writeFileSync } from "node:fs";
import { openEditor, paste } from "../e2e/editing";
import { expect, runToTheEnd, test } from "../e2e/fixtures";
import { downloadedBytes } from "./building";

const { BENCH_SOURCE = "", BENCH_OUTPUT = "" } = process.env;

function watchEdit(wanted: string): Promise<number> {
  let pasted = 0;
  addEventListener("paste", () => (pasted = performance.now()), { capture: true, once: true });
  return new Promise((resolve) => {
    new MutationObserver(
      () =>
        document.querySelector(".assembly")?.textContent.includes(wanted) &&
        resolve(performance.now() - pasted),
    ).observe(document.body, {
      childList: true,
      subtree: true,
      characterData: true,
    });
  });
}

test("edits", async ({ page, site }) => {
  await page.addInitScript(() => performance.setResourceTimingBufferSize(2000));
  const text = readFileSync(BENCH_SOURCE, "utf8");
  await openEditor(page, site, text, "&target=wasm");
  await runToTheEnd(page);
  await page.getByText("Put the cursor on a marked line").waitFor();
  const before = await downloadedBytes(page, "^http");
  await page.getByLabel("Target of the marks").selectOption("amd64");
  await page.getByLabel("Assembly").check();
  await expect(page.getByRole("region", { name: "Assembly for amd64" })).toContainText("AX");
  const bytes = (await downloadedBytes(page, "^http")) - before;

  const editsMs = [];
  for (let edit = 7001; edit <= 7020; edit++) {
    await page.waitForTimeout(500);
    const [took] = await Promise.all([
      page.evaluate(watchEdit, `${edit}`),
      paste(page, text.replace("edit = 0", `edit = ${edit}`)),
    ]);
    editsMs.push(took);
  }
  writeFileSync(BENCH_OUTPUT, JSON.stringify({ bytes, editsMs }));
});
