import { draftedFiles, errors, goInDownload, openEditor, paste, tabs } from "./editing";
import { test as base, button, cell, expect, runToTheEnd, serve, status } from "./fixtures";
import { startProxy } from "./proxy";
import { linkOf } from "./sharing";

const test = base.extend({
  goProxy: async ({ browserName: _ }, use) => {
    const goProxy = await startProxy();
    await use(goProxy);
    goProxy.close();
  },
  proxied: ({ goProxy }, use) => serve("benchpad", ["--goproxy", goProxy.url], use),
  goEnv: ({ goProxy }, use, info) =>
    use({
      GOPROXY: goProxy.url,
      GOSUMDB: "off",
      GOFLAGS: "-modcacherw",
      GOMODCACHE: info.outputPath("cache"),
    }),
});

const CODE =
  'package p\nimport "example.test/Fast"\nvar kept []byte\nfunc BenchmarkMake(b *testing.B) { for b.Loop() { kept = fast.Make() } }\n';
const importing = (name: string) =>
  `package p\nimport _ "example.test/${name}"\nfunc BenchmarkA(b *testing.B) {}`;

test("modules are fetched after a question, pinned, cached and checked", async ({
  page,
  goProxy,
  proxied,
  goEnv,
}, info) => {
  await openEditor(page, proxied, CODE);
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText(`Download them from ${new URL(goProxy.url).host}?`);
  await button(page, "Cancel").click();
  await expect(status(page)).toHaveText("Failed.");
  expect(goProxy.requests).toEqual([]);

  await button(page, "Run").click();
  await button(page, "Download them").click();
  await expect(status(page)).toHaveText(/^Finished/);
  // The least version that is asked for, and not the latest.
  await expect(await cell(page, "Make", "Allocated")).toHaveText("32 B");
  await expect(page.getByText("arm64 assembly of example.test/Fast")).toBeVisible();
  await expect(page.getByText("have changed since this result")).toBeHidden();
  const files = await draftedFiles(page);
  expect(files["go.mod"]).toContain("example.test/base v1.1.0 // indirect");
  expect(await goInDownload(page, info.outputPath(), ["test", "-bench=.", "-benchtime=1x"], goEnv)).toContain(
    "BenchmarkMake",
  );
  const link = await linkOf(page);

  goProxy.requests.length = 0;
  await page.goto(link);
  await page.reload();
  await runToTheEnd(page, "Run on this machine");
  expect(goProxy.requests).toEqual([]);

  await page.goto(`${proxied}#/edit?mode=quick&before=off`);
  await tabs(page).getByText("go.mod").click();
  await paste(page, files["go.mod"].replace("v1.1.0", "latest"));
  await runToTheEnd(page);
  await expect(await cell(page, "Make", "Allocated")).toHaveText("48 B");

  await button(page, "Clear the module cache").click();
  await tabs(page).getByText("go.sum").click();
  await paste(page, files["go.sum"].replace(/(Fast v1.0.0 h1:)..../, "$1AAAA"));
  await button(page, "Run").click();
  await button(page, "Download them").click();
  await expect(status(page)).toHaveText("Failed.");
  await expect(errors(page)).toContainText("example.test/Fast@v1.0.0 does not match go.sum");
});

test("a module that cannot be had or built is named, with the cause", async ({ page, goProxy, proxied }) => {
  await page.addInitScript(
    (host) => window === top && localStorage.setItem("benchpad.proxy", host),
    new URL(goProxy.url).host,
  );
  await openEditor(page, proxied, "");
  const native = "benchpad run benchmarks.txtar";
  for (const [name, texts] of Object.entries({
    cgo: ["example.test/cgo cannot be built for js/wasm: it uses cgo", native],
    newer: ["example.test/newer@v1.0.0 needs Go 1.99.0 or later", native],
    absent: ["the module proxy has no example.test/absent/@v/list"],
    "base/typo": ["the module example.test/base@v1.2.0 has no such package"],
    cut: ["example.test/cut@v1.0.0 is cut short or damaged"],
    huge: ["is over 100 MB"],
    asm: ["example.test/asm cannot be built for js/wasm: it has assembly for amd64, and no fallback", native],
  })) {
    await paste(page, importing(name));
    await button(page, "Run").click();
    for (const text of texts) await expect(page.locator(".workbench")).toContainText(text);
    await expect(status(page)).toHaveText("Failed.");
  }
  goProxy.close();
  await paste(page, CODE);
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("it is down");
  expect((await draftedFiles(page))["bench_test.go"]).toBe(CODE);
});

test("serve gets modules through Go, for its own page only, and --goproxy off has none", async ({
  page,
  goEnv,
}) => {
  await serve(
    "benchpad",
    [],
    async (site) => {
      await openEditor(page, site, CODE);
      await runToTheEnd(page);
      await expect(await cell(page, "Make", "Allocated")).toHaveText("32 B");
      for (const headers of [
        { "sec-fetch-site": "cross-site" },
        { host: "other.test:80" },
        { "x-forwarded-for": "192.0.2.1" },
      ])
        expect(
          (await page.request.get(`${site}goproxy/example.test/base/@v/list`, { headers })).status(),
        ).toBe(403);
    },
    goEnv,
  );
  await serve(
    "benchpad",
    [],
    async (site) => {
      expect(await (await page.request.get(`${site}goproxy/example.test/base/@v/list`)).text()).toBe(
        "v1.1.0\n",
      );
      expect((await page.request.get(`${site}goproxy/example.test/base/@v/v1.1.0.zip`)).status()).toBe(200);
    },
    { ...goEnv, GOPROXY: "off" },
  );
  await serve("benchpad", ["--goproxy", "off"], async (site) => {
    await openEditor(page, site, CODE);
    await button(page, "Run").click();
    await expect(page.getByRole("alert")).toContainText("This site has no module proxy");
  });
});
