import { writeFileSync } from "node:fs";
import { test as base, expect } from "../e2e/fixtures";
import { startFirefox } from "./firefox";
import type { Browser, Tab } from "./tab";
import { startWebKit } from "./webkit";

export { expect };

export const STARTERS = { firefox: startFirefox, webkit: startWebKit };

export const test = base.extend<{ engine: Browser; tab: Tab }>({
  engine: async ({ browserName }, use) => {
    const engine = await STARTERS[browserName]();
    await use(engine);
    await engine.close();
  },
  tab: async ({ engine }, use, info) => {
    await use(engine.tab);
    if (info.status !== info.expectedStatus)
      writeFileSync(info.outputPath("end.png"), await engine.tab.screenshot());
    expect(await engine.takeProblems()).toEqual([]);
  },
});
