import { LARGEST_SOURCE_BYTES, type SourceFile } from "../go-types.gen";

export const TOO_LARGE =
  "That would make the source over 1 MB, so it was not added. Take the data out, and generate it in the benchmark's set-up.";

export function isTooLarge(text: string): boolean {
  return (
    text.length > LARGEST_SOURCE_BYTES ||
    (text.length > LARGEST_SOURCE_BYTES / 3 && new Blob([text]).size > LARGEST_SOURCE_BYTES)
  );
}

export function areSameFiles(a: SourceFile[], b: SourceFile[]): boolean {
  return (
    a.length === b.length && a.every(({ name, text }, at) => name === b[at]?.name && text === b[at]?.text)
  );
}

/** Each of `changed` takes the place of the file of its name, or else comes last. */
export function withFiles(files: SourceFile[], changed: SourceFile[]): SourceFile[] {
  const byName = new Map([...files, ...changed].map((file) => [file.name, file]));
  return [...byName.values()];
}

/** A file that stands alone is Go, whatever its name. */
export const isGo = (name: string, files: SourceFile[]): boolean =>
  name.endsWith(".go") || files.length === 1;

export const hasBenchmark = ({ name, text }: SourceFile): boolean =>
  name.endsWith(".go") && /\bfunc Benchmark/.test(text);

/** Names the Go files from a folder, as a profile does. */
export function goFilesFrom(files: SourceFile[], folder: string): SourceFile[] {
  const parts = folder === "." ? [] : folder.split("/");
  return files
    .filter(({ name }) => isGo(name, files))
    .map(({ name, text }) => {
      const own = name.split("/");
      const shared = [...parts, undefined].findIndex((part, at) => part !== own[at]);
      return { name: "../".repeat(parts.length - shared) + own.slice(shared).join("/"), text };
    });
}

/** Whether a text has a line that could be a marker of the Go playground's format. Go decides if it is one. */
export const mayBeArchive = (text: string): boolean => /^-- \S.* --\s*$/m.test(text);

/** What a new file starts with. */
export function startOf(name: string, files: SourceFile[]): string {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  if (name.endsWith("go.mod")) return "module play\n\ngo 1.24\n";
  if (!name.endsWith(".go")) return "";
  const sibling = files.find((file) => isGo(file.name, files) && folderOf(file.name) === folderOf(name));
  const declared = sibling && (/^package (\w+?)(_test)?\b/m.exec(sibling.text)?.[1] ?? "main");
  return `package ${declared ?? (name.split("/").at(-2) ?? "main").replace(/\W/g, "")}\n`;
}

/** Says why a name cannot be given to a file. */
export function problemOfName(name: string, others: SourceFile[]): string | undefined {
  if (name.split("/").some((part) => ["", ".", ".."].includes(part)) || /[\\\p{Cc}]/u.test(name))
    return "A file's name is a plain path, such as util.go or codec/codec.go.";
  const clashes = (a: string, b: string): boolean => `${a}/`.toLowerCase().startsWith(`${b}/`.toLowerCase());
  const taken = others.find((file) => clashes(file.name, name) || clashes(name, file.name));
  return taken && `There is already a file named ${taken.name}.`;
}
