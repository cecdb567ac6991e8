// Builds and runs a benchmark of each module, with the compiler warm and no module cached, for cmd/selfbench.
import { readFileSync, writeFileSync } from "node:fs";
import { openEditor, paste } from "../e2e/editing";
import { button, expect, runToTheEnd, status, test } from "../e2e/fixtures";
import { timeToLink } from "./building";

const { BENCH_SOURCE = "", BENCH_OUTPUT = "" } = process.env;

test("modules", async ({ page, site }) => {
  const attempts = JSON.parse(readFileSync(BENCH_SOURCE, "utf8"));
  await openEditor(page, site, "");
  for (const attempt of attempts) {
    await page.getByLabel("Start from").selectOption({ index: 1 });
    await runToTheEnd(page);
    await paste(page, attempt.Text);
    attempt.LinkedMs = await timeToLink(page);
    await expect(status(page)).toHaveText(/^(Finished|Failed)/);
    if (/^Failed/.test(await status(page).innerText()))
      attempt.Failure = (await page.locator(".problems, .notice.problem, td.reason").allInnerTexts()).join(
        " ",
      );
    // A failure may have left no go.mod, and so no button.
    for (const clear of await button(page, "Clear the module cache").all()) await clear.click();
  }
  writeFileSync(BENCH_OUTPUT, JSON.stringify(attempts));
});
