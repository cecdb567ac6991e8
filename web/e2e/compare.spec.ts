import { readFileSync } from "node:fs";
import { source } from "./editing";
import { A_TIME, button, cell, expect, row, runToTheEnd, table, test, watched } from "./fixtures";
import { dataPath, frozen, frozenLink, machines, saved } from "./sharing";

const inView = (page) => page.getByRole("list", { name: "Results in view" }).getByRole("listitem");
const history = (page) => page.getByRole("list", { name: "History" }).getByRole("listitem");
const file = (name: string, text: string | Buffer) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});
const goTest = (ns: number) =>
  [0, 1, 2, 3, 4, 5].map((i) => `BenchmarkEncode-8 1 ${ns + i} ns/op\n`).join("");

test("files, a drop and a pasted link are added, a bad one is named, and a repeat counts once", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#/compare`);
  await page
    .getByLabel("Open files")
    .setInputFiles([
      file("old.txt", goTest(100)),
      file("bad.json", '{"format":1,"runs":[{"variants":[{"id":"a","samplesNs":[-1]}]}]}'),
      file("utf16.txt", readFileSync(dataPath("go-test/powershell-utf16.txt"))),
    ]);
  await expect(page.getByRole("alert")).toContainText("bad.json: runs[0].variants[0].samplesNs[0] is -1");
  await expect(inView(page)).toHaveCount(2);
  await inView(page).last().getByText("Remove").click();

  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "new.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    `${goTest(50)}BenchmarkEncode-8 1 x ns/op`,
  );
  const changes = page.getByRole("region", { name: "Table of changes" });
  await expect(changes.getByRole("row").nth(1)).toContainText(/-48.78%.*0.002faster/);
  await expect(changes.getByRole("row").nth(2)).toHaveText("Geometric mean-48.78%");
  await expect(page.getByText("Line 7 was ignored").first()).toBeVisible();

  const box = page.getByLabel("Links or results to add");
  await box.fill("#/result/1.cut");
  await button(page, "Add").click();
  await expect(page.getByRole("alert").first()).toContainText("cut short");
  await expect(box).toHaveValue("#/result/1.cut");
  await box.fill(` <${frozenLink("https://elsewhere.example/")}>\n`);
  await button(page, "Add").click();
  await expect(page.getByRole("region", { name: "What differs" })).toContainText("shown separately");
  await expect(box).toHaveValue("");
  await box.fill("not added yet");
  await page.getByLabel("Open files").setInputFiles(dataPath("format-1/result.json"));
  await expect(page.getByText("Duplicate results were ignored: 3")).toBeVisible();
  await expect(box).toHaveValue("not added yet");
  await page.reload();
  await expect(inView(page)).toHaveCount(5);
});

test("a file of thousands of benchmarks is drawn in part, and one over the limit is refused", async ({
  page,
  site,
}) => {
  await page.goto(`${site}#/compare`);
  const lines = Array.from({ length: 3000 }, (_, i) => `BenchmarkCase${i}-8 1 ${i + 1} ns/op\n`);
  await page.getByLabel("Open files").setInputFiles(file("many.txt", lines.join("")));
  await page.getByLabel("Only names with").fill("Case2999");
  await page.keyboard.press("Enter");
  await expect(table(page).getByRole("rowheader")).toHaveText(["Case2999"]);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(50_000_001)], "huge.txt"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByRole("alert")).toContainText("huge.txt: it is over 50 MB");
});

test("two tabs' runs are kept, and can be named, reopened, compared, saved and deleted", {
  tag: "@slow",
}, async ({ context, page, site }) => {
  const [other, problems] = watched(await context.newPage());
  for (const tab of [page, other]) await tab.goto(`${site}#/scenario/state?mode=quick`);
  for (const tab of [page, other]) {
    await runToTheEnd(tab);
    await tab.getByRole("link", { name: "Compare" }).click();
  }
  await expect(history(page)).toHaveCount(2);
  // The later run is added first, and named afterwards.
  await history(page).first().getByText("Compare").click();
  await expect(history(page).first()).toContainText("Added above");
  await history(other).first().getByLabel("Name").fill("after");
  await other.keyboard.press("Enter");
  await history(page).last().getByLabel("Name").fill("before");
  await history(page).last().getByText("Compare").click();
  await expect(history(page).first().getByLabel("Name")).toHaveValue("after");
  await expect(page.getByRole("region", { name: "Before and after" })).toContainText(
    "state, from before to after",
  );

  const all = await saved(page, "Save all to a file");
  await history(page).first().getByText("Delete").dblclick();
  await expect(history(other)).toHaveCount(1);
  await other.getByLabel("Open files").setInputFiles(file("all.json", all));
  await expect(machines(other).getByRole("columnheader")).toHaveText(["Variant", /^before/, /^after/]);
  await expect(other.getByRole("region", { name: "Before and after" })).toContainText("from before to after");
  await button(page, "Undo").click();
  await expect(history(page)).toHaveCount(2);
  await history(page).first().getByRole("link").click();
  await page.reload();
  await expect(await cell(page, "boxed", "Time")).toHaveText(A_TIME);
  expect(problems).toEqual([]);
});

for (const [state, breakStorage] of Object.entries({
  blocked: () => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
})) {
  test(`with storage ${state}, a run works and says that it was not saved`, async ({ page, site }) => {
    await page.addInitScript(breakStorage);
    await page.goto(`${site}#/scenario/state?mode=quick`);
    await runToTheEnd(page);
    await expect(page.getByRole("alert")).toContainText("not saved in the history");
    await button(page, "Add to Compare").click();
    await expect(row(page, "boxed")).toContainText(A_TIME);
  });
}

// No later release may change these fixtures, nor the names of the stores that they are put in.
test("a format-1 history, draft and link still open", async ({ page, site }) => {
  await page.goto(`${site}licences.txt`);
  await page.evaluate(
    async ([stored, draft]) => {
      localStorage.setItem("benchpad.draft", draft);
      const opening = indexedDB.open("benchpad-history", 1);
      opening.onupgradeneeded = () => {
        const runs = opening.result.createObjectStore("runs");
        for (const [id, value] of Object.entries(JSON.parse(stored))) runs.put(value, id);
      };
      await new Promise((resolve) => opening.addEventListener("success", resolve));
    },
    [frozen("history.json"), frozen("draft.json")],
  );
  await page.goto(`${site}#/compare`);
  await expect(history(page).getByLabel("Name")).toHaveValue("Frozen");
  await history(page).getByRole("link").click();
  const [{ document }] = Object.values<{ document }>(JSON.parse(frozen("history.json")));
  await expect(page.locator(".answer")).toHaveText(document.runs[0].answer);

  await page.goto(`${site}#/edit`);
  await expect(source(page)).toContainText("BenchmarkFrozen");
  await expect(page.getByLabel("Start from")).toContainText("Earlier draft 1: BenchmarkEarlier");

  await page.goto(frozenLink(site));
  await expect(inView(page)).toHaveCount(3);
  await expect(page.locator(".answer")).toHaveText(JSON.parse(frozen("result.json")).runs[0].answer);
});
