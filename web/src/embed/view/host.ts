// The frame's side of its talk with the article around it.
import { painted } from "../../run/activity";
import { isLight } from "../colour";
import { framesOf, type Look, type Message, messageIn } from "../messages";

export const isFramed = parent !== window;

/** Only the article is heard, and for turns its other frames. */
export function listen(hear: (message: Message) => void): () => void {
  const listener = (event: MessageEvent): void => {
    const message = messageIn(event);
    const isSibling = framesOf(parent).includes(event.source as Window);
    if (message && isFramed && (event.source === parent || (isSibling && message.benchpad === "turn")))
      hear(message);
  };
  addEventListener("message", listener);
  return () => removeEventListener("message", listener);
}

export function tellHost(message: Message): void {
  if (isFramed) parent.postMessage(message, "*");
}

addEventListener("keydown", ({ key }) => key === "Escape" && tellHost({ benchpad: "escape" }));

export function tellAll(message: Message): void {
  for (const other of [parent, ...framesOf(parent)]) if (other !== window) other.postMessage(message, "*");
}

/** With no choice, the reader's own setting decides. */
export function showTheme(isDark: boolean | undefined): void {
  const sheet = document.getElementById("dark") as HTMLLinkElement;
  sheet.media = isDark === undefined ? "(prefers-color-scheme: dark)" : isDark ? "all" : "not all";
  document.documentElement.style.colorScheme = isDark === undefined ? "" : isDark ? "dark" : "light";
}

/** view.css mixes the other colours from these. */
export function showLook({ font = "", text = "", accent = "", background = "" }: Look): void {
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries({ "--text": text, "--accent": accent, "--panel": background }))
    style.setProperty(name, CSS.supports("color", colour) ? colour : "");
  document.body.style.fontFamily = font;
  // The browser works out whatever way the accent is written.
  style.outlineColor = "var(--accent)";
  style.setProperty(
    "--on-accent",
    isLight(getComputedStyle(document.documentElement).outlineColor) ? "#000" : "#fff",
  );
}

let isUsed = false;

/** Keeps the article told of the height that the box needs, which is less by whatever its slack takes up. */
export function reportSize(box: HTMLElement, slack: HTMLElement): () => void {
  const tell = (): void => {
    const height = Math.ceil(box.getBoundingClientRect().height - slack.getBoundingClientRect().height);
    tellHost({ benchpad: "size", height, isUsed });
  };
  const use = (): void => {
    isUsed = true;
    tell();
  };
  const observer = new ResizeObserver(tell);
  observer.observe(box);
  observer.observe(slack);
  box.addEventListener("click", use);
  // A frame that is out of sight is not drawn, and its observers wait.
  tell();
  return () => {
    observer.disconnect();
    box.removeEventListener("click", use);
  };
}

const LONGEST_PAINT_MS = 500;
let isInSight = true;
new IntersectionObserver((entries) => {
  isInSight = entries[entries.length - 1]?.isIntersecting ?? true;
}).observe(document.documentElement);

/** Browsers paint no frame that has been scrolled away, and a run must go on there. */
export function paintedIfInSight(): Promise<void> {
  if (!isInSight) return Promise.resolve();
  return Promise.race([painted(), new Promise<void>((resolve) => setTimeout(resolve, LONGEST_PAINT_MS))]);
}
