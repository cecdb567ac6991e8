import { expect, test } from "vitest";
import { inOrder } from "./schedule";

const steps = Object.entries({ a: "", b: "", c: "", d: "ab", e: "cd" }).map(([output, inputs]) => ({
  output,
  inputs: [...inputs, "a source file"],
}));

/** Each step takes as many turns of the event loop as it is given. */
async function follow(width, turns, failing = "") {
  const events = [];
  const failed = await inOrder(steps, width, async ({ output }, isAlone) => {
    events.push(isAlone ? `${output}!` : output);
    for (let turn = 0; turn < (turns[output] ?? 1); turn++) await new Promise(setImmediate);
    events.push(`/${output}`);
    return !failing.includes(output);
  });
  return [events.join(" "), failed.map(({ output }) => output).join()];
}

test("a step waits for its inputs and for room, and for nothing else", async () => {
  expect(await follow(2, { a: 3, c: 9 })).toEqual(["a b /b c /a d /d /c e! /e", ""]);
  expect(await follow(1, {})).toEqual(["a! /a b! /b c! /c d! /d e! /e", ""]);
});

test("a failure holds back only the steps that need it", async () => {
  expect(await follow(1, {}, "ac")).toEqual(["a! /a b! /b c! /c", "a,c"]);
});

test("an error is thrown once the other steps have ended", async () => {
  let hasEnded = false;
  const outcome = inOrder(steps, 2, async ({ output }) => {
    if (output === "a") throw new Error("stopped");
    await new Promise(setImmediate);
    hasEnded = true;
    return true;
  });
  await expect(outcome).rejects.toThrow("stopped");
  expect(hasEnded).toBe(true);
});
