import type { Page } from "@playwright/test";
import { button } from "../e2e/fixtures";

/** Watches from inside the page, until an element has some text. */
function watchFor([selector, text]: string[]): Promise<number> {
  let pressed = 0;
  addEventListener("click", () => (pressed = performance.now()), { capture: true, once: true });
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)?.textContent.match(text)) return;
      observer.disconnect();
      resolve(performance.now() - pressed);
    });
    observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  });
}

async function timeFromRun(page: Page, selector: string, text = ""): Promise<number> {
  const [milliseconds] = await Promise.all([
    page.evaluate(watchFor, [selector, text]),
    button(page, "Run").click(),
  ]);
  return milliseconds;
}

/** The sandbox's frame is made once the program is linked. */
export const timeToLink = (page: Page) => timeFromRun(page, "iframe, .notice.problem");

/** The status says this as the pilots begin. */
export const timeToTurns = (page: Page) => timeFromRun(page, "[role=status]", "^Warming up");

export const downloadedBytes = (page: Page, pattern: string) =>
  page.evaluate(
    (pattern) =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter(({ name }) => name.match(pattern))
        .reduce((sum, entry) => sum + entry.encodedBodySize, 0),
    pattern,
  );
