import { LARGEST_SOURCE_BYTES, type SourceFile } from "../go-types.gen";

export const TOO_LARGE =
  "That would make the source over 1 MB, so it was not added. Take the data out, and generate it in the benchmark's set-up.";

export function isTooLarge(text: string): boolean {
  return (
    text.length > LARGEST_SOURCE_BYTES ||
    (text.length > LARGEST_SOURCE_BYTES / 3 && new Blob([text]).size > LARGEST_SOURCE_BYTES)
  );
}

/** Reads UTF-8 or, after its byte order mark, the UTF-16 that PowerShell writes. */
export async function readFile(file: File): Promise<SourceFile> {
  if (file.size > LARGEST_SOURCE_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  if (text.includes("\0"))
    throw new Error(`${file.name} is not text. Open a Go file, such as one that ends in _test.go.`);
  // The name becomes a path, and part of every message.
  const stem = file.name.replace(/(\.go)?(\.txt|\.md)?$/i, "").replace(/[^\p{L}\p{N}_-]+/gu, "_");
  return { name: `${stem.slice(0, 60) || "bench_test"}.go`, text };
}

export function areSameFiles(a: SourceFile[], b: SourceFile[]): boolean {
  return (
    a.length === b.length && a.every(({ name, text }, at) => name === b[at]?.name && text === b[at]?.text)
  );
}
