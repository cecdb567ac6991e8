import { expect, test } from "vitest";
import { runtimeName } from "./machine";

const WEBKIT = "Mozilla/5.0 (X11) AppleWebKit/537.36 (KHTML, like Gecko)";

test.each([
  [`${WEBKIT} HeadlessChrome/156.0.0.0 Safari/537.36`, "Chromium 156"],
  [`${WEBKIT} Chrome/150.0.0.0 Safari/537.36 Edg/149.0.0.0`, "Edge 149"],
  [
    `${WEBKIT.replace("X11", "iPhone OS 18_2 like Mac OS X")} Version/18.2 Mobile/15E148 Safari/604.1`,
    "Safari 18",
  ],
  [`${WEBKIT} Version/60.5 Safari/605.1.15`, "WebKit 537"],
  ["Mozilla/5.0 (X11; rv:153.0) Gecko/20100101 Firefox/153.0", "Firefox 153"],
  ["", "unknown browser"],
])("%s", (userAgent, name) => {
  expect(runtimeName(userAgent)).toBe(name);
});
