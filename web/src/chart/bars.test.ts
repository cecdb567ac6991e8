import { expect, test } from "vitest";
import { barsOf, domainOf } from "./bars";

const run = {
  baseline: "base",
  variants: [
    { id: "base", samplesNs: [20, 21, 900], medianNs: 21, ratio: 1, allocsPerOp: 0 },
    { id: "quick", samplesNs: [10], medianNs: 10, ratio: 0.476, verdict: "faster", allocsPerOp: 1 },
    { id: "warmed" },
    { id: "waiting" },
    { id: "broken", error: "panic" },
  ],
};

test("each state of a row is put in words", () => {
  expect(barsOf(run, { warmed: 40, base: 99 }).map((bar) => [bar.time, bar.ratio, bar.allocations])).toEqual([
    ["21.0 ns", "baseline", "0 allocs"],
    ["10.0 ns", "0.48× · faster", "1 alloc"],
    ["40.0 ns", "warm-up", ""],
    ["", "", ""],
    ["", "failed", ""],
  ]);
});

test("a stray sample does not stretch the axis, and a log axis starts below the shortest bar", () => {
  const [start, end] = domainOf(barsOf(run), false);
  expect(start).toBe(0);
  expect(end).toBeGreaterThan(21);
  expect(end).toBeLessThan(30);
  expect(domainOf(barsOf(run), true)[0]).toBe(1);
});
