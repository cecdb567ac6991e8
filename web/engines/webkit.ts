// Drives WebKitGTK over classic WebDriver, the only protocol that it has. It needs a display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { type Browser, PATIENCE_MS, WINDOW } from "./tab";

export async function startWebKit(): Promise<Browser> {
  const port = await findFreePort("127.0.0.1");
  const server = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: ["ignore", "pipe", "inherit"] });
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
  const find = (xpath: string) => driver.wait(until.elementLocated(By.xpath(xpath)), PATIENCE_MS);
  return {
    problems,
    async close() {
      await driver.quit();
      server.kill();
      await once(server, "exit");
    },
    tab: {
      goto: (url) => driver.get(url),
      evaluate: (script, argument) => driver.executeScript(script, argument),
      click: async (xpath) => (await find(xpath)).click(),
      async fill(xpath, text) {
        const input = await find(xpath);
        await input.sendKeys(Key.CONTROL, "a");
        await input.sendKeys(text);
      },
      screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    },
  };
}
