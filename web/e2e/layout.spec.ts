import { button, expect, expectAccessible, runToTheEnd, test } from "./fixtures";
import { benchpad, dataPath, frozen, linkBox, machines } from "./sharing";

for (const [width, colorScheme] of [
  [360, "dark"],
  [1200, "light"],
] as const) {
  test(`at ${width} px in ${colorScheme}, nothing spills, overlaps or troubles axe`, async ({
    page,
    site,
  }) => {
    const check = async () => {
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      expect(await page.locator(".chart text").evaluateAll(overlappingLabels)).toEqual([]);
    };
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.goto(site);
    await check();
    await page.goto(`${site}#/scenario/events?events=0&size=1`);
    await check();
    await page.goto(`${site}#/scenario/events?events=5k&mode=quick`);
    await runToTheEnd(page);
    await check();
    for (const hash of [
      "events?view=samples",
      "diff",
      "diff?view=time&scale=linear",
      "closures?view=gc&scale=log",
    ]) {
      await page.goto(`${site}#/scenario/${hash}`);
      await expect(page.locator(".chart svg")).toBeVisible();
      await check();
    }
    await page.goto(`${site}#/compare`);
    await page.getByRole("list", { name: "History" }).getByText("Compare").click();
    await page
      .getByLabel("Open files")
      .setInputFiles(["go-test/clean.txt", "go-test/custom-units.txt"].map(dataPath));
    await page.getByLabel("Open files").setInputFiles(withOtherMachine());
    await expect(machines(page)).toBeVisible();
    await button(page, "Share").click();
    await expect(linkBox(page)).toBeVisible();
    await check();
    await page.goto(
      site +
        benchpad(["link", "-"], awkwardOutput())
          .trim()
          .replace(/^[^#]*/, ""),
    );
    await expect(page.getByRole("checkbox", { name: "Log scale" })).toBeChecked();
    await expect(page.locator(".chart svg")).toBeVisible();
    await check();
    await expect(page.locator(".table-frame").first()).toHaveAttribute("data-stacked", String(width < 400));
    await page.goto(`${site}#/edit`);
    await expect(page.getByLabel("words")).toBeVisible();
    await check();
  });
}

/** The frozen results, and the same again from a machine with a long name. */
function withOtherMachine() {
  const other = frozen("result.json")
    .replaceAll('"label":"', `"label":"${"Long name ".repeat(5)}`)
    .replaceAll('"startedAt":"20', '"startedAt":"21');
  return [frozen("result.json"), other].map((text) => ({
    name: "r.json",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
}

/** Fifty benchmarks, some with long names, whose times span a factor of 1,000. */
function awkwardOutput() {
  const name = (at) => `Benchmark${at % 7 ? "V" : "DecodeAVeryLongName".repeat(4)}${at}`;
  const lines = (at) =>
    [0, 1, 2, 3, 4, 5].map((turn) => `${name(at)} 1000 ${3 * 1000 ** (at / 49) * (1 + turn / 99)} ns/op\n`);
  return Array.from({ length: 50 }, (_, at) => lines(at).join("")).join("");
}

function overlappingLabels(labels) {
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return labels
    .filter((_, i) => boxes.some((box, j) => i !== j && meet(box, boxes[i])))
    .map((label) => label.textContent);
}

test("a run can be made by keyboard alone", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/events?mode=quick`);
  for (const key of [...Array(5).fill("Tab"), "ArrowRight", "ArrowRight", "Tab", "1", "k", "Enter"])
    await page.keyboard.press(key);
  await expect(page).toHaveURL(/targets=open&events=1k$/);
  await expect(page.getByRole("status")).toHaveText(/^Finished/);
});
