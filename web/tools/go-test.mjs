// Runs js/wasm test binaries in Chromium, as the peer in cmd/selfbench. Each line of input gets one of output.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";

async function runInPage(flags) {
  let printed = "";
  console.log = (line) => {
    printed += `${line}\n`;
  };
  const bytes = await (await fetch("peer.wasm")).arrayBuffer();
  const start = performance.now();
  const go = new Go();
  go.argv.push(...flags);
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
  await go.run(instance);
  return { printed, tookNs: (performance.now() - start) * 1e6 };
}

const browser = await chromium.launch({ executablePath: process.env.BENCHPAD_CHROMIUM });
for await (const line of createInterface({ input: process.stdin })) {
  const { wasm, script, flags } = JSON.parse(line);
  // Each has a process of its own, and so nothing that another has compiled.
  const page = await browser.newPage();
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route("**/peer.wasm", (route) => route.fulfill({ body: readFileSync(wasm) }));
  await page.goto("http://peer.test/");
  await page.addScriptTag({ path: script });
  const output = await page.evaluate(runInPage, flags);
  await page.close();
  console.log(JSON.stringify(output));
}
await browser.close();
