// Runs a js/wasm test binary in Chromium, as the peer in cmd/selfbench.
import { writeFileSync } from "node:fs";
import { test } from "../e2e/fixtures";

const { BENCH_WASM, BENCH_WASM_EXEC, BENCH_FLAGS = "", BENCH_OUTPUT = "" } = process.env;

test.use({ bypassCSP: true });

test("go test", async ({ page, site }) => {
  await page.route("**/peer.wasm", (route) => route.fulfill({ path: BENCH_WASM }));
  await page.goto(site);
  await page.addScriptTag({ path: BENCH_WASM_EXEC });
  const output = await page.evaluate(async (flags) => {
    let printed = "";
    console.log = (line: string) => {
      printed += `${line}\n`;
    };
    const bytes = await (await fetch("peer.wasm")).arrayBuffer();
    const start = performance.now();
    const go = new Go();
    go.argv.push(...flags);
    const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
    await go.run(instance);
    return { printed, tookNs: (performance.now() - start) * 1e6 };
  }, BENCH_FLAGS.split(" "));
  writeFileSync(BENCH_OUTPUT, JSON.stringify(output));
});
