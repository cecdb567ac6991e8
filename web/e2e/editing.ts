import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";

export const sample = (name: string) =>
  readFileSync(
    new URL(`../../cmd/benchpad/testdata/benchmarks/${name}_test.go.txt`, import.meta.url),
    "utf8",
  );

export const source = (page: Page) => page.getByRole("textbox", { name: "Go source" });

/** The whole text, since the editor draws only the lines that are in view. */
export const drafted = (page: Page, key = "benchpad.draft") =>
  page.evaluate((key) => JSON.parse(localStorage.getItem(key)).files[0].text, key);

export async function paste(page: Page, text: string) {
  await source(page).press("ControlOrMeta+a");
  await source(page).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** An edit is not paired with the version before it, unless the query says so. */
export async function openEditor(page: Page, site: string, text: string, query = "") {
  await page.goto(`${site}#/edit?mode=quick&before=off${query}`);
  await expect(source(page)).toBeVisible();
  await paste(page, text);
}
