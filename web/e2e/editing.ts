import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { expect } from "./fixtures";
import { saved } from "./sharing";

export const sample = (name: string) =>
  readFileSync(
    new URL(`../../cmd/benchpad/testdata/benchmarks/${name}_test.go.txt`, import.meta.url),
    "utf8",
  );

/** Two packages that do not need each other, and so are compiled side by side. */
export const SIBLINGS = `-- both_test.go --
package both
import ("example.test/both/left"; "example.test/both/right")
func BenchmarkBoth(b *testing.B) {
	for b.Loop() { if left.Word+right.Word() != "left\\nright" { b.Fatal(left.Word, right.Word()) } }
}
-- go.mod --
module example.test/both
go 1.24
-- left/left.go --
package left
import _ "embed"
//go:embed word.txt
var Word string
-- left/word.txt --
left
-- right/right.go --
package right
func Word() string { return "right" }
`;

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

export const tabs = (page: Page) => page.getByRole("navigation", { name: "Files" }).getByRole("button");
export const errors = (page: Page) => page.getByRole("list", { name: "Errors" });

export const draftedFiles = (page: Page) =>
  page.evaluate(() =>
    Object.fromEntries(
      JSON.parse(localStorage.getItem("benchpad.draft")).files.map(({ name, text }) => [name, text]),
    ),
  );

/** Unpacks what Download gives, and runs a go command in it. */
export async function goInDownload(page: Page, folder: string, args: string[], env = {}) {
  for (const [name, content] of Object.entries(unzipSync(await saved(page, "Download")))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const options = {
    cwd: join(folder, "benchmarks"),
    env: { ...process.env, GOWORK: "off", ...env },
    maxBuffer: 1e8,
  };
  const { stdout, stderr } = await promisify(execFile)("go", args, options);
  return stdout + stderr;
}
