// Times each feature through the page, a demo and serve --native, for cmd/selfbench, which has written the inputs.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page, Response } from "@playwright/test";
import { paste, source } from "../e2e/editing";
import { button, expect, spyInPage } from "../e2e/fixtures";
import { test } from "../e2e/hosting";
import { linkOf, saved } from "../e2e/sharing";
import { residentBytes } from "./memory";
import { READING_TIME_MS } from "./pace";

const { BENCH_INPUTS = "", BENCH_OUTPUT = "" } = process.env;
const input = (name: string) => readFileSync(join(BENCH_INPUTS, name), "utf8");

/** Notes each status from inside the page, since polling from outside would disturb a run. */
function watchStatus() {
  performance.setResourceTimingBufferSize(2000);
  window.statuses = [];
  new MutationObserver(() => {
    const text = document.querySelector("[role=status]")?.textContent;
    if (!text || text === window.statuses.at(-1)?.text) return;
    window.statuses.push({ text, at: performance.now() });
    window.onStatus?.(text);
  }).observe(document, { childList: true, subtree: true, characterData: true });
}

/** What has happened since a moment: the time with a download under way, the time in builds, and the engine's own account. */
function readSince(since: number) {
  let [downloadingMs, reached] = [0, since];
  for (const { name, startTime, responseEnd } of performance.getEntriesByType("resource")) {
    // A native run's answer is one long response.
    if (!/assets|toolchain/.test(name)) continue;
    downloadingMs += Math.max(0, responseEnd - Math.max(reached, startTime));
    reached = Math.max(reached, responseEnd);
  }
  const buildingMs = window.statuses.reduce(
    (sum, { text, at }, index) =>
      sum + (at >= since && /compil|link/i.test(text) ? (window.statuses[index + 1]?.at ?? at) - at : 0),
    0,
  );
  const outcome = JSON.parse(window.spied.events.splice(0).at(-1) ?? "{}").outcome;
  const spent = { buildingNs: 1e6 * buildingMs, ...outcome?.findings.document.spent };
  return { downloadingNs: 1e6 * downloadingMs, spent };
}

test("features", async ({ browser, site, nativeSite, blog }) => {
  test.setTimeout(0);
  const uses = [];
  let page: Page;
  let nativeRun: Response;
  const open = async (address?: string) => {
    await page?.close();
    page = await browser.newPage();
    page.setDefaultTimeout(30_000);
    page.on("response", (response) => {
      if (response.url().endsWith("/run")) nativeRun = response;
    });
    await page.addInitScript(spyInPage);
    await page.addInitScript(watchStatus);
    if (!address) return;
    await page.goto(address);
    await page.waitForTimeout(READING_TIME_MS);
  };
  const time = async (feature, through, act, isNewPage = false) => {
    const since = isNewPage ? 0 : await page.evaluate(() => performance.now());
    const start = performance.now();
    await act();
    const tookNs = 1e6 * (performance.now() - start);
    const seen = await page.evaluate(readSince, since);
    if (through === "serve --native")
      seen.spent = JSON.parse(
        (await nativeRun.text()).trim().split("\n").at(-1),
      ).outcome.findings.document.spent;
    uses.push({ feature, interface: through, tookNs, bytes: await residentBytes(browser), ...seen });
  };
  const ended = () =>
    new Promise((resolve) => {
      window.onStatus = (text) => /^(Finished|Failed|It failed)/.test(text) && resolve(text);
    });
  const press = (name) => async () => {
    const [text] = await Promise.all([page.evaluate(ended), button(page, name).click()]);
    expect(text, String(await page.locator(".notice").allTextContents())).toMatch(/^Finished/);
  };
  const edit = async (text) => {
    await paste(page, text);
    await page.waitForTimeout(READING_TIME_MS);
  };
  const code = input("code/code_test.go");
  const edited = code.replace("hashed = 200", "hashed = 400");
  const sweep = `#/edit?before=off&sweep=size:${input("sizes.txt")}`;

  await open(`${site}#/edit`);
  await paste(page, code);
  await time("run", "the page", press("Run"));
  await time("profile", "the page", press("Profile"));
  await time("link", "the page", () => linkOf(page));
  await time("export", "the page", () => saved(page, "Save the file"));
  await page.keyboard.press("Escape");
  await edit(edited);
  await time("before and after", "the page", press("Run"));
  await source(page).press("ControlOrMeta+End");
  await page.keyboard.type("var _ = strings.T");
  await page.waitForTimeout(READING_TIME_MS);
  await page.keyboard.press("Escape");
  await page.keyboard.type("oUpper; var _ = testing");
  await time("completion", "the page", async () => {
    await page.keyboard.type(".");
    await page.getByRole("option", { name: "AllocsPerRun" }).waitFor();
  });
  await edit(code);
  await page.locator(".cm-line", { hasText: "sink +=" }).last().click();
  await time("assembly", "the page", async () => {
    await page.getByLabel("Assembly").check();
    await page.locator(".assembly", { hasText: "AX" }).waitFor();
  });
  await open(site + sweep);
  await edit(input("swept/swept_test.go"));
  await time("sweep", "the page", press("Run"));

  for (const [feature, name] of [
    ["import", "bench.txt"],
    ["compare", "results.json"],
  ]) {
    await open(`${site}#/compare`);
    await time(feature, "the page", async () => {
      await page.getByLabel("Open files").setInputFiles(join(BENCH_INPUTS, name));
      await page.locator("table").first().waitFor();
    });
  }
  const visit = async (feature, through, address) => {
    await open();
    await time(
      feature,
      through,
      () => page.goto(address).then(() => page.locator(".answer").first().waitFor()),
      true,
    );
  };
  await visit("opening a link", "the page", site + input("link.txt").replace(/^[^#]*/, ""));
  await visit("opening a question", "the page", `${site}q/slice-or-map/`);

  cpSync(join(BENCH_INPUTS, "demo"), join(blog.folder, "demo"), { recursive: true });
  await visit("opening", "a demo", `${blog.address}demo/`);
  await time("run", "a demo", press("Run"));

  await open(nativeSite);
  await page.goto(`${nativeSite.replace(/#.*/, "")}#/edit`);
  await edit(code);
  await time("run", "serve --native", press("Run natively"));
  await time("profile", "serve --native", press("Profile"));
  await edit(edited);
  await time("before and after", "serve --native", press("Run natively"));
  await page.goto(nativeSite.replace(/#.*/, "") + sweep);
  await edit(input("swept/swept_test.go"));
  await time("sweep", "serve --native", press("Run natively"));
  writeFileSync(BENCH_OUTPUT, JSON.stringify(uses));
});
