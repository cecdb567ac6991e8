import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Turns } from "./turns";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Demos whose messages take a while to arrive. */
function page(count: number) {
  const running = new Set<number>();
  const gone = new Set<number>();
  const ends = Array.from({ length: count }, () => new AbortController());
  const demos = ends.map(
    (_, from) =>
      new Turns((turn) => {
        if (!gone.has(from)) setTimeout(() => demos.map((demo) => demo.hear(turn)), 30);
      }),
  );
  const press = (at: number) =>
    void demos[at]
      .take(ends[at].signal, () => {})
      .then(
        () => running.add(at),
        () => {},
      );
  const end = (at: number) => {
    running.delete(at);
    ends[at].abort();
  };
  return { running, gone, press, end };
}

test("demos that ask in the same instant run one at a time", async () => {
  const { running, press, end } = page(4);
  for (const at of [0, 1, 2, 3]) press(at);
  const order = new Set();
  for (let turn = 0; turn < 4; turn++) {
    await vi.advanceTimersByTimeAsync(60_000);
    expect(running.size).toBe(1);
    const [at] = running;
    order.add(at);
    end(at);
  }
  expect(order.size).toBe(4);
});

test("neither a demo that stops waiting nor one that vanishes holds up the rest", async () => {
  const { running, gone, press, end } = page(3);
  for (const at of [0, 1, 2]) {
    press(at);
    await vi.advanceTimersByTimeAsync(1000);
  }
  end(1);
  gone.add(0);
  await vi.advanceTimersByTimeAsync(1000);
  expect([...running]).toEqual([0]);
  await vi.advanceTimersByTimeAsync(10_000);
  expect([...running]).toEqual([0, 2]);
});
