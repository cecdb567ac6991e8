import { expect, test } from "vitest";
import { parseRoute, scenarioHash } from "./route";

test.each([
  ["", { page: "home" }],
  ["#/", { page: "home" }],
  ["#/scenario/events/", { page: "scenario", id: "events", query: {} }],
  [
    "#/scenario/events?events=1e+5&seed=%zz",
    { page: "scenario", id: "events", query: { events: "1e+5", seed: "%zz" } },
  ],
  ["#/scenario/", { page: "unknown", path: "/scenario/" }],
])("%j", (hash, route) => {
  expect(parseRoute(hash)).toEqual(route);
});

test("whatever was typed survives the address", () => {
  const query = { events: "100,000", a: "1 000", b: "1e+5", c: "&=#?%é", d: "" };
  expect(parseRoute(scenarioHash("events", query))).toEqual({ page: "scenario", id: "events", query });
  expect(scenarioHash("events", { events: "100,000" })).toBe("#/scenario/events?events=100,000");
});
