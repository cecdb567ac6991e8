// Drives an ordinary Firefox over WebDriver BiDi, which needs no driver program.
import puppeteer from "puppeteer-core";
import { type Browser, PATIENCE_MS, WINDOW } from "./tab";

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
  const find = (xpath: string) => page.locator(`xpath/${xpath}`);
  return {
    problems,
    close: () => browser.close(),
    tab: {
      goto: async (url) => void (await page.goto(url)),
      evaluate: (script, argument) => page.evaluate(script, argument),
      click: (xpath) => find(xpath).click(),
      fill: (xpath, text) => find(xpath).fill(text),
      screenshot: () => page.screenshot(),
    },
  };
}
