import { A_TIME } from "../e2e/fixtures";
import { element, loader, SMALL, withBlog } from "../e2e/hosting";
import { expect, test } from "./fixtures";
import { button, expectText, STATUS, texts } from "./reading";
import type { View } from "./tab";

const LONG = 'scenario="events" params="events=2k mode=thorough"';
const NIGHT = "<style>.night { color: oklch(0.9 0 0); background: #111 }</style>";

const frameOf = (index: number) =>
  document.querySelectorAll("benchpad-demo")[index].shadowRoot?.querySelector("iframe");

const isDark = (demo: View) =>
  demo.evaluate(() => getComputedStyle(document.body).backgroundColor !== "rgb(255, 255, 255)");

test("two demos on another site take turns, fit their frames and follow its theme", ({ tab, plainSite }) =>
  withBlog(async (blog) => {
    await tab.goto(blog.post(loader(plainSite) + element(SMALL) + element(LONG), NIGHT));
    const [small, long] = [0, 1].map((index) => tab.frame(frameOf, index));
    // A frame replaces its fallback once it has drawn itself.
    const shownFallbacks = () =>
      [...document.querySelectorAll("benchpad-demo p")].filter((p) => p.offsetHeight).length;
    await expect.poll(() => tab.evaluate(shownFallbacks)).toBe(0);

    await long.click(button("Run"));
    await expectText(long, STATUS).toMatch(/^(Setting|Warming|Measuring|Sharpening)/);
    await small.click(button("Run"));
    await expectText(small, STATUS).toBe("Waiting for another demo to finish");
    await long.click(button("Stop"));
    await expectText(long, STATUS).toMatch(/^Stopped/);
    await expectText(small, STATUS).toMatch(/^Finished/);
    await expectText(small, ".answer").toContain("You: In WebAssembly");
    expect(await texts(small, "tbody th code")).toEqual(["enum-sealed", "type-open"]);
    await expectText(small, "tbody").toMatch(A_TIME);
    const overflow = () => [
      document.documentElement.scrollWidth - innerWidth,
      document.documentElement.scrollHeight - innerHeight,
    ];
    await expect.poll(() => small.evaluate(overflow)).toEqual([0, 0]);

    expect(await isDark(small)).toBe(false);
    await tab.evaluate(() => document.body.classList.add("night"));
    for (const demo of [small, long]) await expect.poll(() => isDark(demo)).toBe(true);
  }));
