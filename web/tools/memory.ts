import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";

/** The memory of all the browser's processes. Only Linux tells. */
export async function residentBytes(browser: Browser): Promise<number> {
  if (process.platform !== "linux") return 0;
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const resident = (id: number) =>
    Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]);
  return processInfo.reduce((sum, { id }) => sum + 1024 * resident(id), 0);
}
