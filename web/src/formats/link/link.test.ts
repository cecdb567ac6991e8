import { readFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { readLink } from "./main";

const read = (path: string) => readFileSync(new URL(`../../../../internal/${path}`, import.meta.url), "utf8");

vi.mock("../../../../internal/format/link/dictionary-1.txt", async () => {
  const { readFileSync } = await import("node:fs");
  return {
    default: readFileSync(
      new URL("../../../../internal/format/link/dictionary-1.txt", import.meta.url),
      "utf8",
    ),
  };
});

function linkTo(packed: string | Buffer) {
  const payload = deflateRawSync(packed).toString("base64url");
  return `#/result/1.${payload}.${crc32(payload).toString(16).padStart(8, "0")}`;
}

test("a link from Go holds its file's every sample", async () => {
  const file = JSON.parse(read("format/read/testdata/format-1/result.json"));
  const results = await readLink(encodeURIComponent(` <${read("format/read/testdata/format-1/link.txt")}>`));
  expect(results.map(({ source, sweep }) => [source, sweep])).toEqual(
    file.parts.map(({ source, sweep }) => [source, sweep]),
  );
  const samplesOf = (runs) => runs.flatMap(({ variants }) => variants.flatMap(({ samplesNs }) => samplesNs));
  const [got, want] = [samplesOf(results.flatMap(({ runs }) => runs)), samplesOf(file.runs)];
  expect(got).toHaveLength(want.length);
  expect(Math.max(...got.map((ns, at) => Math.abs(ns / want[at] - 1)))).toBeLessThan(0.0021);
});

const withVariant = (fields: string) =>
  `{"format":1,"runs":[{"scenario":"s","params":{},"baseline":"a","warnings":[],` +
  `"machine":{"label":"","runtime":"","goos":"","goarch":"","goVersion":""},"variants":[{"id":"a","warnings":[],${fields}}]}]}\0`;

test.each([
  [withVariant('"medianNs":-1'), "at runs/0/variants/0/medianNs"],
  [withVariant('"medianNs":1e999'), "at runs/0/variants/0/medianNs"],
  [withVariant('"samplesNs":[1,null]'), "at runs/0/variants/0/samplesNs/1"],
  [withVariant('"error":{"type":"img"}'), "at runs/0/variants/0/error"],
  [withVariant('"medianNs":\x01'), "damaged"],
  ['{"format":1,"runs":[]}\0', "at runs"],
  ["null\0", "at the document"],
  [Buffer.alloc(10_000_001), "over 10 MB"],
  [Buffer.from([2, 0, 0x80, 0x80, 0x80, 1]), "over 10 MB"],
])("a bad link is refused (%#)", async (packed, message) => {
  await expect(readLink(linkTo(packed))).rejects.toThrow(message);
});
