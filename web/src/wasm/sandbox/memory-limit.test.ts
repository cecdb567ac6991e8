import { expect, test } from "vitest";
import { limitMemory } from "./memory-limit";

test("a module's memory grows up to the limit and no further", () => {
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  // As Go writes it: the section's size is padded to five bytes.
  const memory = [5, 131, 128, 128, 128, 0, 1, 0, 2];
  const exported = [7, 5, 1, 1, 109, 2, 0];
  const limited = limitMemory(new Uint8Array([...header, ...memory, ...exported]), 200 * 65_536);
  const { m } = new WebAssembly.Instance(new WebAssembly.Module(limited)).exports;
  expect(m.grow(198)).toBe(2);
  expect(() => m.grow(1)).toThrow(RangeError);
});
