import { expect, test } from "vitest";
import { firstLineOf } from "./Files";

test("a file opens on the first function that a benchmark calls, with its comment", () => {
  const head = 'package p\n\nimport "testing"\n\nfunc unused() {}\n\n';
  const benchmark = "func BenchmarkSum(b *testing.B) {\n\t// Not unused().\n\n\tsum[int]()\n}\n";
  expect(firstLineOf(`${head}// sum adds.\nfunc sum[T any]() {}\n\n${benchmark}`)).toBe(7);
  expect(firstLineOf((head + benchmark).replaceAll("\n", "\r\n"))).toBe(7);
  expect(firstLineOf("module m\n")).toBe(1);
});
