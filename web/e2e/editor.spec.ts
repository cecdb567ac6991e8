import { drafted, openEditor, paste, sample, source } from "./editing";
import { A_TIME, button, cell, expect, row, runToTheEnd, status, table, test } from "./fixtures";

const LOOP = "func BenchmarkLoop(b *testing.B) { for b.Loop() {} }";

test("a pasted file runs, with its flag as a control, and a later visit downloads nothing again", async ({
  page,
  site,
}) => {
  const parts: string[] = [];
  page.on("request", (request) => /toolchain.*bin$/.test(request.url()) && parts.push(request.url()));
  await openEditor(page, site, sample("join"));
  await page.getByLabel("words").fill("4");
  await source(page).press("ControlOrMeta+Enter");
  await expect(status(page)).toHaveText(/^Finished/);
  await expect(page.getByText("The test passed.")).toBeVisible();
  await expect(await cell(page, "Concat", "Allocs")).toHaveText("3");
  await expect(page.locator(".answer")).toHaveText(/^In WebAssembly, /);
  expect(await drafted(page)).toBe(sample("join"));
  // The marks come after the run, and have downloads of their own.
  await expect(page.getByText("what the compiler did there, for amd64")).toBeVisible();

  const { archives } = await (await page.request.get(`${site}toolchain/manifest.json`)).json();
  const isFetched = (path: string) => parts.some((url) => url.endsWith(archives.objects[path].file));
  expect(["testing", "net/http", "benchpad/scenarios"].map(isFetched)).toEqual([true, false, false]);
  parts.length = 0;
  await page.reload();
  await page.getByRole("checkbox", { name: "Builder" }).uncheck();
  await runToTheEnd(page);
  await expect(table(page).getByRole("rowheader")).toHaveText(["Concat"]);
  expect(parts).toEqual([]);

  await page.getByRole("link", { name: "Benchpad" }).click();
  await expect.poll(() => page.workers().length).toBe(0);
});

test("key=value parts become the chart's axis", async ({ page, site }) => {
  await page.goto(`${site}#/edit?mode=quick`);
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "lookup_test.go", mimeType: "text/plain", buffer: Buffer.from(sample("lookup")) });
  await expect(source(page)).toContainText("eachSize");
  await runToTheEnd(page);
  await expect(page.locator(".chart .names text")).toHaveText(["size", "Scan", "Map"]);
  await expect(page.locator(".chart .points > *")).toHaveCount(6);
  await page.getByLabel("In detail").selectOption("size=64");
  await page.getByLabel("Baseline").selectOption("Map");
  await expect(await cell(page, "Map/size=64", "Verdict")).toHaveText("baseline");
  await expect(page.getByRole("checkbox", { name: "Scan/size=1024" })).toBeChecked();
});

test("the rest of package testing works", async ({ page, site }) => {
  await openEditor(page, site, sample("features"), "&flag.loud=true");
  await expect(page.getByRole("radio", { name: "true" })).toBeChecked();
  await runToTheEnd(page);
  await expect(page.getByText("All 2 tests passed.")).toBeVisible();
  await expect(table(page).getByRole("rowheader")).toHaveText([
    "Generic/outer/int",
    "Generic/outer/float",
    "Reports",
    "SetUpIsNotTimed",
    "StopsItsTimer",
    "Parallel one thread",
  ]);
  await expect(table(page)).not.toContainText("Failed");
  await expect(await cell(page, "Reports", "Allocated")).toHaveText("48 B");
  await expect(await cell(page, "Reports", "retries")).toHaveText("3");
  await expect(await cell(page, "Reports", "MB/s")).toHaveText(/^\d/);
  await expect(await cell(page, "StopsItsTimer", "Allocs")).toHaveText("0");
  await expect(page.locator(".output")).toContainText("BenchmarkFake 1 99 ns/op <b>printed</b>");
  await expect(page.locator(".output")).toContainText(/bench_test.go:\d+: logged/);
});

test("each fault ends its own benchmark, with its cause and line", { tag: "@slow" }, async ({
  page,
  site,
}) => {
  const more =
    'func BenchmarkPrints(b *testing.B) { for { println("again") } }\nfunc TestIt(t *testing.T) { t.Error("not so") }';
  await openEditor(page, site, sample("faults") + more, "&time-limit=6&memory-limit=256");
  await runToTheEnd(page);
  for (const [id, text] of Object.entries({
    Fine: A_TIME,
    Vanishes: A_TIME,
    Skips: "Skipped: bench_test.go:26: needs a database",
    Fails: "Failed: bench_test.go:27: wrong answer",
    Panics: "index out of range [1] with length 0, at bench_test.go:28",
    Exits: "(exit status 3), in the benchmark at bench_test.go:29",
    Deadlocks: "deadlock: still waiting after 6s (chan receive), at bench_test.go:30",
    Spins: "hung: no answer for 6.00 s, in the benchmark at bench_test.go:32",
    Hoards: "ran out of memory, at bench_test.go:39",
    Prints: "hung: no answer for 6.00 s, in the benchmark at bench_test.go:42",
  })) {
    await expect(row(page, id)).toContainText(text);
  }
  await expect(page.getByRole("alert")).toContainText("bench_test.go:43: not so");
  await expect(page.locator(".output")).toContainText("again");
});

test("forty benchmarks run in groups, and each gets a ratio", { tag: "@slow" }, async ({ page, site }) => {
  await openEditor(
    page,
    site,
    `${LOOP}\nfunc BenchmarkMany(b *testing.B) { for i := range 39 { b.Run(fmt.Sprint(i), BenchmarkLoop) } }`,
    "&arrange=rivals",
  );
  let [open, most] = [0, 0];
  page.on("worker", (worker) => {
    most = Math.max(most, ++open);
    worker.on("close", () => open--);
  });
  await runToTheEnd(page);
  await expect(table(page).locator("tbody tr")).toHaveCount(40);
  await expect(await cell(page, "Many/38", "Ratio")).toHaveText(/^\d/);
  expect(most).toBeLessThan(40);
});

test("bad input names the cause and the next step, at its line", async ({ page, site }) => {
  const errors = page.getByRole("list", { name: "Errors" });
  await openEditor(page, site, "package p\n\nfunc BenchmarkX(b {");
  await expect(errors).toContainText("bench_test.go:3 syntax error");
  await paste(page, `package p\nimport "C"\n${LOOP}`);
  await expect(errors).toContainText("bench_test.go:2 cgo does not exist");
  await paste(page, `package p\nimport "internal/abi"\nimport "strngs"\n${LOOP}`);
  await expect(errors.getByRole("listitem")).toContainText([
    "may not import the internal",
    "check its spelling",
  ]);

  await paste(page, `${LOOP}\nvar x int = "text"`);
  await button(page, "Run").click();
  await expect(errors).toContainText('bench_test.go:2 cannot use "text"');
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveText("The code has an error, listed under it.");

  await paste(page, "package p");
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("There is no benchmark in this file: add a function");
  await paste(page, "x".repeat(1_000_001));
  await expect(page.getByRole("alert").first()).toContainText("over 1 MB");
  expect(await drafted(page)).toBe("package p");
});

test("a snippet in a fence runs as it is, and Format makes a file of it", async ({ page, site }) => {
  await openEditor(page, site, `\ufeffTry:\r\n\`\`\`go\r\n${LOOP}\r\n\`\`\`\r\n`);
  await runToTheEnd(page);
  await button(page, "Format").click();
  await expect
    .poll(() => drafted(page))
    .toMatch(/^package main\n\nimport "testing"\n\nfunc BenchmarkLoop\(b \*testing.B\) {\n\tfor/);
  await expect(page.getByText("have changed since this result")).toBeVisible();
});

test("the compiler's decisions stand beside their lines, and no draft is lost to an example or a drop", async ({
  page,
  site,
}) => {
  await openEditor(page, site, LOOP);
  await page.getByLabel("Start from").selectOption("What escapes to the heap");
  await button(page, "Compile").click();
  await page.locator(".cm-line .chip", { hasText: "moved to heap" }).click();
  const notes = page.getByRole("list", { name: "What the compiler did" });
  await expect(notes).toContainText("The variable p lives on the heap");
  await notes.getByText("In the compiler's words").click();
  await expect(notes.getByText("from return &p (return)")).toBeVisible();
  await expect(table(page)).toBeHidden();

  await source(page).evaluate((element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["package dropped"], "x_test.go"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(source(page)).toHaveText("package dropped");
  await page.reload();
  await page.getByLabel("Start from").selectOption("Earlier draft 2: BenchmarkLoop");
  await expect(source(page)).toContainText(LOOP);
});

test("the editor says that the compiler is being built, and goes on when it is", async ({ page, site }) => {
  await page.route("**/manifest.json", (route) => route.fulfill({ status: 404 }));
  await openEditor(page, site, LOOP);
  await expect(page.getByText("The compiler is still being built")).toBeVisible();
  await button(page, "Run").click();
  await button(page, "Stop").click();
  await expect(status(page)).toHaveText(/^Stopped/);
  await page.unroute("**/manifest.json");
  await runToTheEnd(page);
  await expect(page.getByText("The compiler is still being built")).toBeHidden();
});

const SCENARIOS = {
  events: "union",
  setter: "dynamic",
  closures: "pooled",
  state: "boxed",
  pipeline: "prebuilt",
  diff: "typed",
};

test("every scenario can be edited, run and reset", { tag: "@slow" }, async ({ page, site }) => {
  test.slow();
  for (const [id, variant] of Object.entries(SCENARIOS)) {
    await page.goto(`${site}#/scenario/${id}?mode=quick&sweep=none`);
    await page.getByRole("link", { name: "Edit this scenario" }).click();
    await source(page).press("ControlOrMeta+End");
    await source(page).press("Enter");
    const original = await drafted(page, `benchpad.draft.${id}`);
    // A copy of one variant's entry, under another id.
    const entry = new RegExp(`{\\s+ID: "${variant}",.*?\\n\\t+},`, "s");
    await paste(
      page,
      original.replace(entry, (text) => `${text}\n${text.replace(`"${variant}"`, '"mine"')}`),
    );
    await runToTheEnd(page);
    await expect(await cell(page, "mine", "Allocs")).toHaveText(/^\d/);
    await expect(await cell(page, variant, "Ratio")).toHaveText(/^\d/);
    await button(page, "Reset").click();
    await expect(page.getByLabel("File")).not.toContainText("(edited)");
  }
});

test("a scenario's page has the marks and the assembly, and fetches none of the toolchain", async ({
  page,
  site,
}) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${site}#/scenario/state?mode=quick`);
  const pane = page.locator(".pane").last();
  for (const [architecture, register] of [
    ["amd64", "AX"],
    ["arm64", "R0"],
  ]) {
    await pane.getByLabel("assembly", { exact: false }).first().selectOption(architecture);
    await expect(pane.getByRole("region", { name: /assembly$/ })).toContainText(register);
  }
  await pane
    .getByRole("button", { name: /return keeps.* escapes/ })
    .first()
    .click();
  await expect(pane.getByRole("list")).toContainText("cannot keep func literal on the stack");
  await expect(pane.locator('.step [aria-pressed="true"] + pre').first()).toContainText("runtime.");
  await runToTheEnd(page);
  expect(requests.filter((url) => /toolchain|codemirror|tools-/.test(url))).toEqual([]);
});

test("an edit fetches the compiler, and a pause links the program but does not run it", async ({
  page,
  site,
}) => {
  const { programs } = await (await page.request.get(`${site}toolchain/manifest.json`)).json();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.links = 0;
    Worker.prototype.postMessage = function (task, transfer) {
      if (task.run?.argv[0] === "link") window.links++;
      postMessage.call(this, task, transfer);
    };
  });
  const fetched = () => requests.filter((url) => url.endsWith(programs.compile.file)).length;
  await page.goto(`${site}#/edit?mode=quick`);
  await expect(page.getByRole("checkbox", { name: "Builder", exact: true })).toBeVisible();
  expect(fetched()).toBe(0);

  await paste(page, "var kept *int\nfunc BenchmarkA(b *testing.B) { for b.Loop() { kept = new(int) } }");
  await expect(page.locator(".cm-line .chip")).toContainText(["escapes"]);
  await expect.poll(() => page.evaluate(() => window.links)).toBe(1);
  await expect(page.locator("iframe")).toHaveCount(0);
  await runToTheEnd(page);
  await expect(await cell(page, "A", "Allocs")).toHaveText("1");
  expect([fetched(), await page.evaluate(() => window.links)]).toEqual([1, 1]);
});
