import { sample } from "../e2e/editing";
import { A_TIME } from "../e2e/fixtures";
import { expect, test } from "./fixtures";
import { expectText, openEditor, openFile, results, runToTheEnd } from "./reading";

test("a file is compiled in the page and runs, and each fault ends only its own benchmark", async ({
  tab,
  site,
}) => {
  await openEditor(tab, site, "&time-limit=6&memory-limit=256");
  await openFile(tab, sample("faults"));
  await runToTheEnd(tab);
  console.log(Object.entries(await results(tab)).map(([id, { Median }]) => id + Median));
  await expectText(tab, ".chip").toContain("escapes");
});
