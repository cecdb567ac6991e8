import { expect, test } from "vitest";
import { firstLineOf } from "./Files";

test("a file opens on the first function that a benchmark calls, with its comment", () => {
  const head = 'package p\n\nimport "testing"\n\nfunc unused() {}\n\n';
  const benchmark = "func BenchmarkSum(b *testing.B) {\n\t// Not unused().\n\n\tsum[int]()\n}\n";
  expect(firstLineOf(`${head}// sum adds.\nfunc sum[T any]() {}\n\n${benchmark}`)).toBe(7);
  expect(firstLineOf((head + benchmark).replaceAll("\n", "\r\n"))).toBe(7);
  expect(firstLineOf("module m\n")).toBe(1);
});

test("a function that is called only before the loop is passed over", () => {
  const code =
    "package p\n\nfunc keys() {}\n\nfunc scan() {}\n\nfunc BenchmarkScan(b *testing.B) {\n\tkeys()\n\tLOOP {\n\t\tscan()\n\t}\n}\n";
  for (const loop of ["for b.Loop()", "for i := 0; i < b.N; i++", "for range b.N"])
    expect(firstLineOf(code.replace("LOOP", loop))).toBe(5);
});
