import { expect, test } from "vitest";
import { machines, sweeps, variants } from "../../../internal/result/testdata/names.json";
import { describeMachine, isNamed, nameIn, sharedMachine } from "./names";

test.each(machines)("a machine is described as Go does: $description", ({ machine, description }) => {
  expect(describeMachine(machine)).toBe(description);
});

test.each(sweeps)("a sweep's machine is described as Go does: $description", ({ runs, description }) => {
  expect(describeMachine(sharedMachine(runs))).toBe(description);
});

test.each(variants)("$id is named as Go does", ({ run, id, name, answersTo, ignores }) => {
  expect(nameIn(run, id)).toBe(name);
  expect([...answersTo, ...ignores].filter((other) => isNamed(run, id, [other]))).toEqual(answersTo);
});
