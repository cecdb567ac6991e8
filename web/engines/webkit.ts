// Drives WebKitGTK over classic WebDriver, the only protocol that it has. It needs a display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { type Browser, PATIENCE_MS, type View, WINDOW } from "./tab";

export async function startWebKit(): Promise<Browser> {
  const port = await findFreePort("127.0.0.1");
  // The protocol has no console, so it is read from the browser's output, which must not be held back.
  const server = spawn("stdbuf", ["-oL", "WebKitWebDriver", `--port=${port}`], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const problems: string[] = [];
  createInterface(server.stdout).on("line", (line) => problems.push(line));
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, PATIENCE_MS);
  const driver = await new Builder()
    .usingServer(address)
    .withCapabilities({
      browserName: "MiniBrowser",
      "webkitgtk:browserOptions": {
        args: ["--automation", "--enable-write-console-messages-to-stdout=true"],
      },
    })
    .build();
  await driver.manage().window().setRect(WINDOW);
  const enterPage = () => driver.switchTo().defaultContent();
  return {
    problems,
    async close() {
      await driver.quit();
      server.kill();
      await once(server, "exit");
    },
    tab: {
      ...viewOf(driver, enterPage),
      goto: (url) => driver.get(url),
      frame: (find, argument) =>
        viewOf(driver, async () => {
          await enterPage();
          await driver.switchTo().frame(await driver.executeScript(find, argument));
        }),
      screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    },
  };
}

/** The driver is in one frame at a time, so each action first enters its own. */
function viewOf(driver: WebDriver, enter: () => Promise<void>): View {
  const locate = (xpath: string) =>
    enter().then(() => driver.wait(until.elementLocated(By.xpath(xpath)), PATIENCE_MS));
  return {
    evaluate: (script, argument) => enter().then(() => driver.executeScript(script, argument)),
    click: async (xpath) => (await locate(xpath)).click(),
    async fill(xpath, text) {
      const input = await locate(xpath);
      await input.sendKeys(Key.CONTROL, "a");
      await input.sendKeys(text);
    },
  };
}
