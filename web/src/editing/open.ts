// Reads the files and folders that a visitor opens or drops.
import { base64Of } from "../formats/base64";
import { LARGEST_PROJECT_BYTES, LARGEST_SOURCE_BYTES, MOST_FILES, type SourceFile } from "../go-types.gen";
import type { Chosen } from "../ui/drop";
import { hasBenchmark, TOO_LARGE } from "./file";

export interface Opened {
  files: SourceFile[];
  /** The names of those that were too large. */
  leftOut: string[];
}

/** Reads UTF-8 or, after its byte order mark, the UTF-16 that PowerShell writes. */
async function readCode(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  if (text.includes("\0"))
    throw new Error(`${file.name} is not text. Open a Go file, such as one that ends in _test.go.`);
  return text;
}

/** Keeps every byte, since the code may read it. */
async function readData({ file, path: name }: Chosen): Promise<SourceFile> {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await file.arrayBuffer());
  return /[\0\ufffd]/.test(text) ? { name, text: await base64Of(file), encoding: "base64" } : { name, text };
}

/** Reads one file as code, or as an archive of code. */
export async function readAlone(file: File): Promise<SourceFile> {
  if (file.size > (file.name.endsWith(".txtar") ? LARGEST_PROJECT_BYTES : LARGEST_SOURCE_BYTES))
    throw new Error(TOO_LARGE);
  // The name becomes a path, and part of every message.
  const stem = file.name.replace(/(\.go)?(\.txt|\.md|\.txtar)?$/i, "").replace(/[^\p{L}\p{N}_-]+/gu, "_");
  return { name: `${stem.slice(0, 60) || "bench_test"}.go`, text: await readCode(file) };
}

/** A folder that holds everything, benchmarks included, is taken for the top. */
export async function readSeveral(chosen: Chosen[]): Promise<Opened> {
  const top = /^[^/]+\//.exec(chosen[0]?.path ?? "")?.[0] ?? "";
  const all = chosen
    .filter(({ path }) => !/(^|\/)(\.[^/]*|node_modules|vendor)\/|(^|\/)\.(DS_Store|git\w*)$/.test(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const kept = all.filter(({ file }) => file.size <= LARGEST_SOURCE_BYTES);
  if (kept.length > MOST_FILES)
    throw new Error(
      `That is over ${MOST_FILES} files, so nothing was opened. Choose only the packages that the benchmarks need.`,
    );
  if (kept.reduce((sum, { file }) => sum + file.size, 0) > LARGEST_PROJECT_BYTES)
    throw new Error(
      `That is over ${LARGEST_PROJECT_BYTES / 1e6} MB in all, so nothing was opened. Leave out the larger data.`,
    );
  const isCode = (path: string): boolean =>
    /\.go$|(^|\/)go\.(mod|sum)$/.test(path) && !/(^|\/)testdata\//.test(path);
  const files = await Promise.all(
    kept.map(async (one) =>
      isCode(one.path) ? { name: one.path, text: await readCode(one.file) } : readData(one),
    ),
  );
  const isWrapped = files.some(hasBenchmark) && chosen.every(({ path }) => path.startsWith(top));
  const within = (path: string): string => path.slice(isWrapped ? top.length : 0);
  // A result is named for the first file.
  const rank = (file: SourceFile): number => (hasBenchmark(file) ? file.name.split("/").length : 1000);
  return {
    files: files.sort((a, b) => rank(a) - rank(b)).map((file) => ({ ...file, name: within(file.name) })),
    leftOut: all.flatMap((one) => (kept.includes(one) ? [] : [within(one.path)])),
  };
}
