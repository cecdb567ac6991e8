import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

const root = import.meta.dirname;
const table = /^\| in `web\/src\/`.*?\n\n/ms.exec(
  readFileSync(join(root, "../../docs/architecture.md"), "utf8"),
)[0];
const folders = table
  .split("\n")
  .slice(2)
  .flatMap((row) => row.split("|")[1]?.match(/(?<=`)\w+(?=`)/g) ?? []);
const folderOf = (path) => (path.includes(sep) ? path.split(sep)[0] : "");

test("the architecture page lists every folder", () => {
  const found = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect([...folders].sort()).toEqual(found.map(({ name }) => name).sort());
});

test("a folder imports only those that the architecture page lists before it", () => {
  const sources = readdirSync(root, { recursive: true }).filter((path) => /(?<!\.test)\.tsx?$/.test(path));
  const imports = sources.flatMap((from) =>
    [...readFileSync(join(root, from), "utf8").matchAll(/(?:from |import\(?\s?)"(\.[^"]+)"/g)].map(
      ([, to]) => ({
        from,
        to: relative(root, join(root, dirname(from), to)),
      }),
    ),
  );
  expect(imports.length).toBeGreaterThan(sources.length);
  const rank = (path) => folders.indexOf(folderOf(path));
  expect(imports.filter(({ from, to }) => rank(to) > rank(from))).toEqual([]);
});
