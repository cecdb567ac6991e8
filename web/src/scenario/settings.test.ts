import { describe, expect, test } from "vitest";
import counts from "../../../scenarios/testdata/counts.json";
import { changedSince, readSettings } from "./settings";

const scenario = {
  id: "sample",
  params: [
    { name: "size", label: "Size", help: "", default: "1000", range: counts.range },
    { name: "shape", label: "Shape", help: "", default: "round", options: ["round", "flat"] },
  ],
  variants: [{ id: "always" }, { id: "flat-only", only: { shape: ["flat"] } }],
};

describe("counts are read as Go reads them", () => {
  test.each(Object.entries(counts.accepted))("%j is %d", (size, value) => {
    expect(readSettings(scenario, { size }).job?.settings.size).toBe(String(value));
  });

  test.each(Object.entries(counts.refused))("%j %s", (size, cause) => {
    const { fields, job } = readSettings(scenario, { size });
    expect(fields[0].problem).toBe(`“${size}” ${cause}; use a whole number from -10 to 33,554,432.`);
    expect(job).toBeUndefined();
  });
});

test("defaults fill what the address leaves out", () => {
  const { job, fields } = readSettings(scenario, {});
  expect(job).toEqual({ scenario: "sample", settings: { size: "1000", shape: "round" }, mode: "default" });
  expect(fields[0].text).toBe("1,000");
});

test("a baseline counts only while its variant runs", () => {
  expect(readSettings(scenario, { baseline: "flat-only", shape: "FLAT" }).job?.baseline).toBe("flat-only");
  expect(readSettings(scenario, { baseline: "flat-only" }).job).toMatchObject({ baseline: undefined });
});

test("unknown names are problems, even those that every object has", () => {
  const { strays, job } = readSettings(scenario, { constructor: "1", scale: "cubic" });
  expect([...strays.values()]).toEqual([
    "Unknown parameter “constructor”: sample has size, shape.",
    "Scale “cubic” is not an option; use one of linear, log.",
  ]);
  expect(job).toBeUndefined();
});

test("only a change of value outdates a result", () => {
  const run = { params: { size: 1000, shape: "round" }, mode: "default" };
  expect(changedSince(run, readSettings(scenario, { size: "1k", scale: "log", baseline: "always" }))).toEqual(
    [],
  );
  expect(changedSince(run, readSettings(scenario, { size: "2k", mode: "quick" }))).toEqual([
    "size=1000",
    "mode=default",
  ]);
});
