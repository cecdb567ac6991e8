// Drives an ordinary Firefox over WebDriver BiDi, which needs no driver program.
import puppeteer, { type Frame } from "puppeteer-core";
import { type Browser, PATIENCE_MS, type View, WINDOW } from "./tab";

export async function startFirefox(): Promise<Browser> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.BENCHPAD_FIREFOX,
    defaultViewport: WINDOW,
    timeout: PATIENCE_MS,
    // A new profile would otherwise call home.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  return {
    takeProblems: async () => problems.splice(0),
    close: () => browser.close(),
    tab: {
      ...viewOf(async () => page.mainFrame()),
      goto: async (url) => void (await page.goto(url)),
      frame: (find, argument) =>
        viewOf(async () => (await page.evaluateHandle(find, argument)).contentFrame()),
      screenshot: () => page.screenshot(),
    },
  };
}

function viewOf(frame: () => Promise<Frame>): View {
  const locate = async (xpath: string) => (await frame()).locator(`xpath/${xpath}`);
  return {
    evaluate: async (script, argument) => (await frame()).evaluate(script, argument),
    click: async (xpath) => (await locate(xpath)).click(),
    fill: async (xpath, text) => (await locate(xpath)).fill(text),
  };
}
