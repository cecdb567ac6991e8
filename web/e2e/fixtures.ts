import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Frame, type Page } from "@playwright/test";
import axe from "axe-core";

export { expect };

export async function serve(binary: string, flags: string[], use, env = {}) {
  const path = fileURLToPath(new URL(`../../bin/${binary}`, import.meta.url));
  const server = spawn(path, ["serve", "--addr", "127.0.0.1:0", ...flags], {
    stdio: ["ignore", "pipe", flags.includes("--store") ? "ignore" : "inherit"],
    env: { ...process.env, ...env },
  });
  const [line] = await once(server.stdout, "data");
  await use(/http:\S+/.exec(String(line))?.[0] ?? "", server).finally(() => server.kill());
}

/** Playwright reads a fixture's needs from its first parameter, so each has to name something. */
const served = (binary: string, ...flags: string[]) =>
  [({ browserName: _ }, use) => serve(binary, flags, use), { scope: "worker" }] as const;

/** Gathers errors, and requests to other hosts. */
export function watched(page: Page): [Page, string[]] {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load"))
      problems.push(message.text());
  });
  page.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/(127\.0\.0\.1|localhost|phone\.test):)/.test(request.url()))
      problems.push(request.url());
  });
  return [page, problems];
}

export const test = base.extend<
  object,
  { site: string; plainSite: string; publicSite: string; nativeSite: string; probeSite: string }
>({
  site: served("benchpad"),
  plainSite: served("benchpad", "--no-isolation"),
  publicSite: served("benchpad", "--site", "https://example.com/pad"),
  nativeSite: served("benchpad", "--native"),
  probeSite: served("benchpad-probes"),
  page: async ({ page }, use) => {
    const [, problems] = watched(page);
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** In any unit, since no test may depend on a speed. */
export const A_TIME = /\d [nµm]?s/;

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const status = (page: Page) => page.getByRole("status");
export const table = (page: Page) => page.getByRole("region", { name: "Table of results" });
/** Rows that have no rival are in a second table. */
export const row = (page: Page, id: string) =>
  page
    .getByRole("region", { name: /^Table of (results|rows with no rival)$/ })
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: id, exact: true }) });
export const recorded = (page: Page) => page.getByText("A recorded result, not from your machine");

export async function cell(page: Page, id: string, heading: string) {
  await expect(table(page).getByRole("columnheader", { name: heading, exact: true })).toBeAttached();
  const headings = await table(page).getByRole("columnheader").allTextContents();
  return row(page, id)
    .getByRole("cell")
    .nth(headings.indexOf(heading) - 1);
}

export async function runToTheEnd(page: Page, name = "Run") {
  await button(page, name).click();
  await expect(status(page)).toHaveText(/^Finished/);
}

export const unfoldSettings = (page: Page) =>
  page.locator(".more-settings").evaluate((details) => {
    details.open = true;
  });

export async function expectNoWorkers(page: Page) {
  await expect.poll(() => page.workers().length).toBe(0);
}

/** Records each worker's module and the engine's events, in `window.spied`. */
export function spyInPage() {
  const spied = { moduleTails: [], events: [] };
  Object.assign(window, { spied });
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      if (options?.name !== "engine") return;
      this.addEventListener("message", ({ data }) => spied.events.push(data));
    }
    postMessage(message, transfer) {
      if (message.wasm) spied.moduleTails.push(new Uint8Array(message.wasm.slice(-16)).join());
      super.postMessage(message, transfer);
    }
  };
}

export const spyOnWorkers = (page: Page) => page.addInitScript(spyInPage);

export const readLastRun = () => JSON.parse(window.spied.events.at(-1)).outcome.findings.document.runs[0];
export const lastRun = (page: Page) => page.evaluate(readLastRun);

/** Counts what the engine sends in a spell of time. It needs spyOnWorkers. */
export async function engineEventsIn(page: Page, milliseconds: number) {
  const count = () => page.evaluate(() => window.spied.events.length);
  const before = await count();
  await page.waitForTimeout(milliseconds);
  return (await count()) - before;
}

/** A frame is checked on its own. */
export async function expectAccessible(target: Page | Frame) {
  await target.evaluate(axe.source);
  const { violations } = await target.evaluate(() => window.axe.run({ iframes: false }));
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
