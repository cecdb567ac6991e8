import { goInDownload, openEditor, paste, sample, source } from "./editing";
import { button, cell, expect, expectAccessible, runToTheEnd, test } from "./fixtures";
import { linkOf } from "./sharing";

const CODE = `package p

import (
	"fmt"
	"strings"
	"testing"
)

var kept *int

func Keep(values []int, at int) {
	value := values[at]
	kept = &value
}

func BenchmarkPrint(b *testing.B) {
	var words strings.Builder
	for b.Loop() {
		words.WriteString(fmt.Sprint(b.N))
	}
}
`;

const listing = (page, name: string) => page.getByRole("region", { name, exact: true });
/** An operand's package paths, and long operands, are shortened in the page. */
const brief = (offset: string, operation: string, operands = "") =>
  `${Number(offset)} ${operation} ${operands.replace(/[\w.-]+\//g, "").slice(0, 100)}`.trim();

for (const [target, GOOS] of Object.entries({ amd64: "linux", arm64: "linux", wasm: "js" })) {
  test(`the assembly and the marks for ${target} are those of go build`, async ({ page, site }, info) => {
    await openEditor(
      page,
      site,
      `-- p.go --\n${CODE.replace("&value", "&value; mix(value, at)")}\nfunc mix(a, b int) int\n-- p_test.go --\npackage p\nfunc BenchmarkA(b *testing.B) {}\n-- mix.s --\nTEXT ·mix(SB),4,$0-24\n\tRET\n`,
      `&target=${target}&file=p.go`,
    );
    await expect(page.getByRole("button", { name: "p_test.go" })).toBeVisible();
    await page.getByLabel("Assembly").check();
    await expect(listing(page, `Assembly for ${target}`)).toContainText("play.Keep");
    const flags = "-gcflags=-S -m -d=ssa/check_bce/debug=1";
    const env = { GOOS, GOARCH: target, CGO_ENABLED: "0", GOAMD64: "v1", GOARM64: "v8.0" };
    const printed = await goInDownload(page, info.outputPath(), ["build", "-trimpath", flags], env);

    const wanted = printed
      .split(/^(?=\S+ STEXT)/m)
      .filter((one) => /^play\.(Keep|BenchmarkPrint) STEXT/.test(one))
      .flatMap((one) => [
        ...one.matchAll(/^\t0x\w+ (\d+) \(.*?\)\t(?!TEXT|PCDATA|FUNCDATA|NOP)([^\t\n]+)\t?(.*)/gm),
      ])
      .map(([, offset, operation, operands]) => brief(offset, operation, operands));
    const shown = await listing(page, `Assembly for ${target}`).locator("pre").allTextContents();
    expect(wanted.length).toBeGreaterThan(50);
    expect(
      shown.flatMap((text) => text.split("\n")).map((line) => brief(...line.replace(/…$/, "").split("\t"))),
    ).toEqual(wanted);

    for (const [chip, said] of Object.entries({
      "moved to heap": "moved to heap",
      "bounds check": "Found Is",
      inlined: "inlining call to [^t]",
    })) {
      const lines = [...printed.matchAll(new RegExp(`p\\.go:(\\d+):\\d+: ${said}`, "g"))].map(([, line]) =>
        CODE.split("\n")[line - 1].trim(),
      );
      await expect(page.locator(".cm-line", { has: page.locator(".chip", { hasText: chip }) })).toContainText(
        [...new Set(lines)],
      );
    }
    for (const kind of ["allocation", "barrier", "bounds"])
      await expect(page.locator(`.listing mark.${kind}`).first()).toBeAttached();
  });
}

test("source and assembly light each other up, and two listings stand side by side", async ({
  page,
  site,
}) => {
  await openEditor(page, site, CODE, "&before=previous");
  await runToTheEnd(page);
  await page.getByLabel("Assembly").check();
  const own = listing(page, "Assembly for amd64");
  await own.getByRole("button", { name: "kept = &value" }).first().click();
  await expect(page.locator(".cm-activeLine")).toContainText("kept = &value");
  await source(page).press("ArrowUp");
  await expect(own.locator('[aria-pressed="true"]').first()).toContainText("value := values[at]");

  await page.getByLabel("Function").selectOption("play.Keep");
  await page.getByLabel("Beside it").selectOption("play.BenchmarkPrint");
  await expect(listing(page, "Assembly of play.BenchmarkPrint")).toContainText("fmt.Sprint");
  await paste(page, CODE.replace("kept = &value", "*kept = value"));
  await page.getByLabel("Function").selectOption("play.Keep");
  await page.getByLabel("Beside it").selectOption("The old version");
  await expect(listing(page, "Assembly of the old version").locator("mark.allocation")).toHaveCount(1);
  await expect(own.locator("mark.allocation")).toHaveCount(0);
  await expectAccessible(page);
});

test("a profile's lines add up to the row, leave out the set-up, and go into a link", async ({
  page,
  site,
}) => {
  await openEditor(page, site, sample("lines"), "&arrange=rivals");
  await runToTheEnd(page);
  await runToTheEnd(page, "Profile");
  await expect(page.getByText("Go has no CPU profiler for WebAssembly")).toBeVisible();
  const figures = (id: string) => listing(page, `Lines of ${id}`).getByRole("cell");
  await expect(figures("Tiny")).toHaveText(["1", "4 B", "1", "4 B"]);
  await expect(figures("SetUp")).toHaveText(["1", "64 B"]);
  for (const id of ["Concat", "Deep"])
    await expect(figures(id)).toHaveText([
      await (await cell(page, id, "Allocs")).innerText(),
      await (await cell(page, id, "Allocated")).innerText(),
    ]);
  await expect(page.locator(".answer")).toContainText(
    /Deep makes \d+ more allocations than Builder, all at line 63\./,
  );
  await listing(page, "Lines of Builder").getByText("Stack").click();
  await expect(listing(page, "Lines of Builder")).toContainText("strings.(*Builder).Grow");
  await expectAccessible(page);

  await page.goto(await linkOf(page));
  await expect(listing(page, "Lines of Concat")).toContainText('32 text += "x"');
});

test("a native profile has the time, and a flame graph", { tag: "@slow" }, async ({ page, nativeSite }) => {
  await page.goto(nativeSite);
  await openEditor(page, nativeSite.replace(/#.*/, ""), sample("lines"), "&skip=Tiny%20SetUp%20Deep");
  await runToTheEnd(page, "Run natively");
  await runToTheEnd(page, "Profile");
  await expect(listing(page, "Lines of Concat").getByRole("row", { name: "text +=" })).toContainText(/\d%/);
  const flame = page.getByRole("figure", { name: "Flame graph of Concat" });
  await flame.getByRole("button", { name: "runtime.concatstrings" }).first().click();
  await expect(flame.getByRole("button").first()).toContainText("runtime.concatstrings");
  await expect(button(page, "Run natively")).toBeEnabled();
  await expectAccessible(page);
});
