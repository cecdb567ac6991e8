import type { Page } from "@playwright/test";
import { button } from "../e2e/fixtures";

/** Watches from inside the page. The sandbox's frame is made once the program is linked. */
function watchBuild(): Promise<number> {
  let pressed = 0;
  addEventListener("click", () => (pressed = performance.now()), { capture: true, once: true });
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("iframe, .notice.problem")) return;
      observer.disconnect();
      resolve(performance.now() - pressed);
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}

/** Presses Run, and returns the milliseconds until there is a program or a failure. */
export async function timeToLink(page: Page): Promise<number> {
  const [milliseconds] = await Promise.all([page.evaluate(watchBuild), button(page, "Run").click()]);
  return milliseconds;
}

export const downloadedBytes = (page: Page, pattern: string) =>
  page.evaluate(
    (pattern) =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter(({ name }) => name.match(pattern))
        .reduce((sum, entry) => sum + entry.encodedBodySize, 0),
    pattern,
  );
