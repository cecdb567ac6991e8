import { button, cell, expect, recorded, runToTheEnd, status, table, test } from "./fixtures";
import { SCENARIOS } from "./scenario-cases";

for (const { id, query = "", choose, fill, rows, cells } of SCENARIOS) {
  test(`${id}: change a parameter, run, and read the table`, async ({ page, site }) => {
    await page.goto(`${site}#/scenario/${id}?mode=quick${query}`);
    await expect(recorded(page)).toBeVisible();
    await expect(page.locator(".listing .keyword").first()).toBeVisible();
    if (choose) await page.getByRole("radio", { name: choose }).check();
    if (fill) await page.getByLabel(fill[0], { exact: true }).fill(fill[1]);
    await runToTheEnd(page);

    await expect(recorded(page)).toBeHidden();
    await expect(table(page).locator("tbody tr")).toHaveCount(rows);
    for (const [variant, heading, text] of cells)
      await expect(await cell(page, variant, heading)).toHaveText(text);
    await page.getByText("Does it hold elsewhere?").click();
    await expect(page.getByText(/^Unlike yours, it has/).first()).toBeVisible();
  });
}

test("a preset runs in one click, and opens on its own metric", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/closures?mode=quick&objects=9`);
  const preset = page.getByRole("button", { name: "Forget to Clear" });
  await preset.click();
  await expect(status(page)).toHaveText(/^Finished/);
  // The result outlasts the page.
  await page.goto(`${site}licences.txt`);
  await page.goBack();
  await page.reload();
  await expect(status(page)).toHaveText(/^Finished/);
  await expect(recorded(page)).toBeHidden();
  await expect(page).toHaveURL(/\?clear=false&view=retained-bytes&mode=quick$/);
  await expect(preset).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".point")).toContainText("keep every one alive");
  await expect(page.locator(".chart .times text")).toHaveText(["0 B", "0 B", /KiB$/, "0 B", "0 B"]);
});

test("the chart shows any metric, and the samples in order", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/pipeline`);
  const view = page.getByLabel("Show", { exact: true });
  for (const [label, figure] of [
    ["Ratio", "1.00×"],
    ["Allocated", /^\d+ B$/],
    ["Allocs", "20"],
    ["GC cycles", /^[\d.]+$/],
  ]) {
    await view.selectOption({ label });
    await expect(page.locator(".chart .times text").first()).toHaveText(figure);
  }
  await view.selectOption("samples");
  await page.reload();
  await expect.poll(() => page.locator(".chart circle").count()).toBeGreaterThanOrEqual(3 * 8);
});

test("two variants' source stands side by side, and follows the parameters", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/events`);
  await expect(page.getByLabel("Source of", { exact: true })).toHaveValue("type-open");
  await page.getByLabel("Source of", { exact: true }).selectOption("enum-sealed");
  await page.getByLabel("Compared with", { exact: true }).selectOption("type-open");
  await page.getByRole("radio", { name: "4", exact: true }).check();
  const [left, right] = await page.locator(".listing").all();
  await expect(left).toContainText("func enumSealed4(");
  await expect(right).toContainText("case AnyMouseMove:");
  expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);

  await page.goto(`${site}#/scenario/closures`);
  await expect(right).toContainText("captured by value");
  await expect(right).not.toContainText("by reference");
  await page.getByRole("radio", { name: "256" }).check();
  await expect(right).toContainText("captured by reference");
});

test("the evidence has this browser, native Go and .NET, against one baseline", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/events?targets=open&events=5k&mode=quick`);
  const evidence = page.locator(".evidence");
  const ratios = (id: string) => evidence.getByRole("row", { name: id }).getByRole("cell");
  await page.getByText("Does it hold elsewhere?").click();
  await expect(ratios("type-open")).toHaveText(["–", /×$/, "2.59×MatchOnType", "2.85×MatchOnType"]);
  await runToTheEnd(page);
  await expect(ratios("enum-open")).toHaveText(Array(4).fill(/^1\.00×/));
  await expect(ratios("type-open")).toHaveText([/×$/, /×$/, /^2\.53×/, /^2\.33×/]);
  await expect(evidence).toContainText("Unlike yours, it has events=100000, targets=both.");
  await expect(page.locator(".results")).toContainText(
    "In native Go, as recorded with events=100000, targets=both,",
  );
  await page.getByLabel("Baseline").selectOption("type-open");
  await expect(ratios("type-open")).toHaveText(Array(4).fill(/^1\.00×/));
});

const withMemory = (page, gib?: number) =>
  page.addInitScript((value) => Object.defineProperty(navigator, "deviceMemory", { value }), gib);

for (const gib of [4, undefined]) {
  test(`with ${gib ?? "unknown"} GiB, the page states the estimate and asks first`, async ({
    page,
    site,
  }) => {
    await withMemory(page, gib);
    // Nothing this large need really start.
    await page.route("**/*.wasm.bin", () => {});
    await page.goto(`${site}#/scenario/events`);
    await page.getByRole("button", { name: "As published for .NET" }).click();
    await expect(page.getByRole("alert")).toContainText(/This takes about \d+ min.* and 1\.02 GiB of memory/);
    await button(page, "Cancel").click();
    await expect(status(page)).toHaveText("Runs here, as WebAssembly.");
    await button(page, "Run").click();
    await button(page, "Go ahead").click();
    await expect(status(page)).toHaveText("Downloading");
  });
}

test("a setting that cannot fit is refused before it starts", async ({ page, site }) => {
  await withMemory(page, 2);
  await page.goto(`${site}#/scenario/events?sweep=events:1k,33554432`);
  await expect(page.getByRole("alert")).toContainText(
    "one variant needs about 1.02 GiB of memory, and the limit on this device is 1 GiB",
  );
  await expect(button(page, "Run")).toBeDisabled();
});

test("an edited scenario asks first too, and a stop is forgotten once a setting changes", async ({
  page,
  site,
}) => {
  await withMemory(page, 4);
  await page.route("**/toolchain/*.bin", () => {});
  await page.goto(`${site}#/edit/events?events=32m`);
  await button(page, "Run").click();
  await button(page, "Go ahead").click();
  await button(page, "Stop").click();
  await expect(status(page)).toHaveText("Stopped before the first round.");
  await page.getByRole("radio", { name: "sealed" }).check();
  await expect(status(page)).toHaveText("Runs here, as WebAssembly.");
});
