import { defineConfig } from "@playwright/test";

const executablePath = process.env.BENCHPAD_CHROMIUM;
if (!executablePath) throw new Error("Set BENCHPAD_CHROMIUM to Chromium's path, or run this through make.");

/** To a browser, phone.test is no secure context. */
const LOOPBACK_ONLY = "MAP phone.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

export default defineConfig({
  // A run wants the machine to itself. The limits only catch hangs: no test asserts a speed.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: {
      executablePath,
      args: [`--host-resolver-rules=${LOOPBACK_ONLY}`],
    },
    viewport: { width: 1200, height: 900 },
  },
  projects: [
    { name: "e2e", testDir: "e2e" },
    // Playwright runs these tests, and other drivers start the installed browsers.
    { name: "firefox", testDir: "engines", timeout: 400_000, use: { browserName: "firefox" } },
    { name: "webkit", testDir: "engines", timeout: 400_000, use: { browserName: "webkit" } },
    // Scripts that make bench and make screenshot drive.
    { name: "tools", testDir: "tools", timeout: 900_000 },
  ],
});
