// What is shared is what was seen, and a failure comes first.
import { readFileSync } from "node:fs";
import { drafted, openEditor, paste, source } from "./editing";
import { button, expect, row, runToTheEnd, status, table, test, unfoldSettings } from "./fixtures";
import { benchpad, dataPath, linkIn, machines, saved } from "./sharing";

const goTest = (pkg: string, ns: number) =>
  `pkg: ${pkg}\n${[0, 1, 2, 3, 4, 5].map((i) => `BenchmarkA-8 1 ${ns + i} ns/op\n`).join("")}`;
const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const changes = (page) => page.getByRole("region", { name: "Before and after" });

test("every package has its before and after, which can be swapped, and the address holds them", async ({
  browser,
  page,
  site,
}) => {
  await page.goto(`${site}#/compare`);
  const open = (name: string, text: string) => page.getByLabel("Open files").setInputFiles(file(name, text));
  await open("new.txt", goTest("first", 2200) + goTest("second", 101));
  await open("old.txt", goTest("first", 100) + goTest("second", 100));
  await expect(changes(page)).toContainText("Before: new.txt first-8. After: old.txt first-8.");
  await expect(page).toHaveURL(/results=1\./);
  const unswapped = page.url();
  await button(page, "Swap before and after").click();
  const summary = "In first, A is now slower. Nothing has clearly changed in 1 of the 2 packages.";
  await expect(changes(page)).toContainText(summary);
  await expect(changes(page).getByRole("table")).toHaveCount(2);
  await page.getByLabel("Result", { exact: true }).selectOption("3");
  await expect.poll(() => page.url().split("&")[0]).not.toBe(unswapped);

  await button(page, "Share").click();
  const other = await browser.newPage();
  for (const address of [page.url(), await linkIn(page)]) {
    await other.goto(address);
    await expect(changes(other)).toContainText(summary);
    await expect(other.getByLabel("Result", { exact: true })).toHaveValue("3");
  }
  await other.close();
});

test("two machines give the reason, and are before and after on request", async ({ page, site }) => {
  await page.goto(`${site}#/compare`);
  await page
    .getByLabel("Open files")
    .setInputFiles([
      file("a.txt", `cpu: One\n${goTest("p", 100)}`),
      file("b.txt", `cpu: Two\n${goTest("p", 200)}`),
    ]);
  await expect(page.getByRole("alert")).toContainText("count as two machines: the CPU is");
  await button(page, "Show them as before and after").click();
  await expect(changes(page)).toContainText("Afterwards the CPU is");
});

test("a failed test leads a link, a picture and an embed, and a new label is copied", async ({
  context,
  page,
  site,
}) => {
  const passed = JSON.parse(readFileSync(dataPath("sizes.json"), "utf8"));
  const failed = structuredClone(passed);
  Object.assign(failed, {
    name: "private name",
    suite: { ...passed.suite, testFailure: "--- FAIL: TestIt" },
  });
  for (const run of failed.runs) run.startedAt = "2027-01-01T00:00:00Z";
  const linkOf = (document) =>
    benchpad(["link", "-", "--whole", "--site", site], JSON.stringify(document)).trim();
  await page.goto(benchpad(["link", linkOf(passed), linkOf(failed), "--site", site]).trim());
  await expect(page.locator(".workbench > *").first()).toContainText(/private name.*The tests failed/);
  await expect(changes(page)).toContainText("The tests now fail");

  await page.goto(linkOf(failed));
  await expect(page.getByRole("alert")).toHaveText(/^The tests failed/);
  expect(String(await saved(page, "SVG"))).toContain("The tests failed");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Share").click();
  await expect(button(page, "Copy").first()).toBeVisible();
  await page.getByLabel("Machine's label").fill("Just typed");
  await button(page, "Copy").first().click();
  await expect(button(page, "Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(benchpad(["link", copied, "--site", site])).toContain("#/result/");
  await page.goto(copied);
  await expect(page.getByText("Just typed: native")).toBeVisible();

  await page.goto(`${site}embed.html#result=${encodeURIComponent(linkOf(failed))}`);
  await expect(page.getByRole("alert")).toHaveText(/^(Author|Shared): The tests failed/);
});

const CHOICES = `package p
var size = flag.Int("size", 1, "")
func BenchmarkA(b *testing.B) { for b.Loop() {}; b.ReportMetric(float64(*size), "items") }
func BenchmarkB(b *testing.B) { BenchmarkA(b) }
func BenchmarkC(b *testing.B) { BenchmarkA(b) }`;

test("a link repeats the very job, and its address then holds both results", async ({ page, site }) => {
  await openEditor(page, site, CHOICES, "&flag.size=7&memory-limit=2048&baseline=B");
  await page.getByRole("checkbox", { name: "C", exact: true }).uncheck();
  await runToTheEnd(page);
  await button(page, "Add to Compare").click();
  await page.getByRole("link", { name: "Editor" }).click();
  await expect(page.getByLabel("size")).toHaveValue("7");
  await source(page).press("ControlOrMeta+End");
  await source(page).press("Enter");
  await button(page, "Share").click();
  await expect(page.getByText("The link has the earlier source")).toBeVisible();
  const link = await linkIn(page);

  await page.goto(link);
  await runToTheEnd(page, "Run on this machine");
  await expect(page).not.toHaveURL(link);
  await page.reload();
  await expect(machines(page).getByRole("rowheader")).toHaveText(["A", "B"]);
  await expect(machines(page).getByRole("row", { name: /^B/ }).getByRole("cell")).toHaveText([
    "baseline",
    "baseline",
  ]);
  await button(page, "Open it in the editor").click();
  await expect(page.getByLabel("size")).toHaveValue("7");
  await expect(page.getByLabel("Memory limit")).toHaveValue("2048");
  await expect(page.getByRole("checkbox", { name: "C", exact: true })).not.toBeChecked();
});

test("the editor keeps what was pasted over, forgets a fixed error, and retries what failed", async ({
  page,
  site,
}) => {
  const { programs } = await (await page.request.get(`${site}toolchain/manifest.json`)).json();
  const compiler = `**/${programs.compile.file}`;
  await page.route(compiler, (route) => route.fulfill({ contentType: "text/html", body: "front page" }));
  await openEditor(page, site, CHOICES, "&skip=A");
  await expect(page.getByRole("checkbox", { name: "A", exact: true })).not.toBeChecked();
  await paste(
    page,
    'package p\nimport ("os"; "testing"; "fmt")\nfunc BenchmarkA(b *testing.B) { for b.Loop() { missing() } }',
  );
  await expect(page.getByLabel("Start from")).toContainText("Earlier draft 1: BenchmarkA");
  await button(page, "Format").click();
  await expect.poll(() => drafted(page)).toMatch(/^package p\n\nimport \(?\s*"testing"/);

  await button(page, "Compile").click();
  await expect(page.getByRole("alert")).toContainText("If the site has been updated");
  await page.unroute(compiler);
  await button(page, "Retry").click();
  await expect(page.getByRole("alert")).toHaveText("The code has an error, listed under it.");
  await paste(page, (await drafted(page)).replace("missing()", ""));
  await expect(status(page)).toHaveText("Runs here, as WebAssembly.");
  await expect(table(page)).toBeHidden();
  await runToTheEnd(page);
  await expect(row(page, "A")).toBeVisible();

  await page.getByLabel("Memory limit").fill("1");
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
});

const BROWSER_LIMITS = `package p
func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
func BenchmarkDeep(b *testing.B) { for b.Loop() { down(1_000_000) } }
func BenchmarkZone(b *testing.B) { if _, err := time.LoadLocation("Europe/Paris"); err != nil { b.Fatal(err) } }
func BenchmarkFiles(b *testing.B) {
	b.Chdir(b.TempDir())
	os.WriteFile("a", nil, 0o600)
	os.WriteFile("b", nil, 0o600)
	x, _ := os.Stat("a")
	y, _ := os.Stat("b")
	if x == nil || os.SameFile(x, y) || !os.SameFile(x, x) { b.Fatal("wrong files") }
	for b.Loop() {}
}`;

test("what a browser lacks is named", async ({ page, site }) => {
  await openEditor(page, site, BROWSER_LIMITS);
  await runToTheEnd(page);
  await expect(row(page, "Deep")).toContainText(/browser's stack.*benchpad run/);
  await expect(row(page, "Zone")).toContainText('import _ "time/tzdata"');
  await expect(row(page, "Files")).toContainText(/\d ns/);
});

test("a setting in the address applies, or the page says why not", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/diff?rows=500&baseline=typed`);
  await expect(page.getByLabel("Sweep")).toHaveValue("none");
  await expect(page.getByText("yours will be typed")).toBeVisible();
  await unfoldSettings(page);
  await page.getByLabel("Sweep").selectOption("rows");
  await expect(page.getByText("rows=500 has no effect while rows is swept")).toBeVisible();
  await button(page, "Remove it").click();

  await button(page, "Embed").click();
  await page.frameLocator("benchpad-demo iframe").getByRole("button", { name: "Run" }).press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("an error in another file opens that file at its line", async ({ page, site }) => {
  await page.goto(`${site}#/edit/state?file=cache.go`);
  await source(page).press("ControlOrMeta+End");
  await source(page).pressSequentially("var = 1");
  await page.getByLabel("File").selectOption("variants.go");
  await page
    .getByRole("button", { name: /^cache.go:\d\d/ })
    .first()
    .click();
  await expect(page.locator(".cm-activeLine")).toHaveText("var = 1");
});

test("an embed's snippet has no name of its result", async ({ page, site }) => {
  const result = benchpad(["run", "state", "--budget", "1ms", "--name", "private name", "--format", "json"]);
  const folder = test.info().outputPath("demo");
  const snippet = benchpad(["export", "state", "--result", "-", "-o", folder], result);
  const { demo } = JSON.parse(readFileSync(`${folder}/site.json`, "utf8"));
  await page.goto(`${site}#/result/${demo.attributes.result}`);
  await expect(table(page)).toBeVisible();
  expect(snippet + (await page.content())).not.toContain("private name");
});
