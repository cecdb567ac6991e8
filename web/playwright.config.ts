import { defineConfig } from "@playwright/test";

const executablePath = process.env.BENCHPAD_CHROMIUM;
if (!executablePath) throw new Error("Set BENCHPAD_CHROMIUM to Chromium's path, or run this through make.");

/** To a browser, phone.test is no secure context. */
const LOOPBACK_ONLY = "MAP phone.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

const args = [`--host-resolver-rules=${LOOPBACK_ONLY}`];

/**
 * These save 40% of the processor time, and no test asserts a speed. Go's tests, the other engines and
 * make bench run with the optimising compiler.
 */
const THRIFTY = [
  "--js-flags=--liftoff-only",
  "--disable-gpu",
  // Each window would draw its address bar's menu, for a second. This list replaces Playwright's own.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning,AvoidUnnecessaryBeforeUnloadCheckSync",
];

export default defineConfig({
  // make bench wants the machine to itself. The Makefile gives the page's tests more.
  workers: 1,
  // The limits only catch hangs.
  timeout: 240_000,
  expect: { timeout: 120_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: { executablePath, args }, viewport: { width: 1200, height: 900 } },
  projects: [
    {
      name: "e2e",
      testDir: "e2e",
      fullyParallel: true,
      use: { launchOptions: { executablePath, args: [...args, ...THRIFTY] } },
    },
    // Playwright runs these tests, and other drivers start the installed browsers.
    { name: "firefox", testDir: "engines", timeout: 400_000, use: { browserName: "firefox" } },
    { name: "webkit", testDir: "engines", timeout: 400_000, use: { browserName: "webkit" } },
    // Scripts that make bench and make screenshot drive.
    { name: "tools", testDir: "tools", timeout: 900_000 },
  ],
});
