// embed.js: the element <benchpad-demo>. It may meet frames of other releases, so it
// passes every attribute on and understands none but src.
import { isLight } from "./colour";
import { framesOf, type Look, type Message, messageIn, type Size } from "./messages";

const TAG = "benchpad-demo";
/** Attributes that any element may have. */
const NOT_OURS = /[^a-z]|^(src|id|class|style|title|lang|dir|slot|part|role|hidden|tabindex|item.*|on.*)$/;
const NEAR = "400px";
const TALLEST = 5000;
/** A demo speaks before its frame has loaded, so this is only for the message to arrive. */
const SILENCE_MS = 1000;

const home = new URL(".", (document.currentScript as HTMLScriptElement | null)?.src || location.href).href;
const demos = new Set<Demo>();

/** The element's own custom properties come first. */
function lookAt(element: HTMLElement): Look {
  const style = getComputedStyle(element);
  const link =
    element.querySelector("a") ?? element.parentElement?.querySelector("a") ?? document.querySelector("p a");
  let background = "";
  for (let at: Element | null = element; at && !background; at = at.parentElement)
    background = getComputedStyle(at).backgroundColor.replace(/^rgba.*|.*\/.*/, "");
  // What is really behind the text may be an image or a gradient.
  if (isLight(background) === isLight(style.color)) background = "";
  const found = {
    font: style.fontFamily,
    text: style.color,
    accent: link ? getComputedStyle(link).color : "",
    background,
  };
  return Object.fromEntries(
    Object.entries(found).map(([name, value]) => [
      name,
      style.getPropertyValue(`--benchpad-${name}`).trim() || value,
    ]),
  );
}

class Demo extends HTMLElement {
  frame?: HTMLIFrameElement;
  private readonly box = document.createElement("div");
  private readonly fallback = document.createElement("slot");
  private readonly problem = document.createElement("p");
  private readonly nearness = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.load(),
    { rootMargin: NEAR, scrollMargin: NEAR },
  );
  private readonly changes = new MutationObserver(() => this.frame && this.load());
  /** Set once the page has been laid out anew, after which its text is no longer where it loaded. */
  isFree = false;
  private size?: Size;
  private hasSpoken = false;
  private isRunWanted = false;

  constructor() {
    super();
    // Styles are set by script, which no content security policy forbids. The transition tells of a new theme.
    this.box.style.cssText =
      "display:grid;min-height:inherit;transition:color 1ms;color:var(--benchpad-text)";
    this.problem.style.cssText =
      "grid-area:2/1;align-self:start;padding:.5em .8em;border:1px solid;border-radius:8px;overflow-wrap:anywhere";
    this.problem.role = "alert";
    this.box.ontransitionend = () => this.tellTheme();
    this.fallback.style.cssText = "display:block;grid-area:1/1;min-width:0";
    this.box.append(this.fallback);
    this.attachShadow({ mode: "open" }).append(this.box);
  }

  connectedCallback(): void {
    demos.add(this);
    if (getComputedStyle(this).display === "inline") this.style.display = "block";
    this.nearness.observe(this);
    this.changes.observe(this, { attributes: true });
  }

  disconnectedCallback(): void {
    demos.delete(this);
    this.nearness.disconnect();
    this.changes.disconnect();
    this.frame?.remove();
    this.frame = undefined;
  }

  post(message: Message): void {
    this.frame?.contentWindow?.postMessage(message, "*");
  }

  /** Does what the Run button does. A demo that is still far from the viewport loads first. */
  run(): void {
    this.isRunWanted = !this.frame || !this.size;
    if (this.isRunWanted) this.load();
    else this.post({ benchpad: "run" });
  }

  stop(): void {
    this.isRunWanted = false;
    this.post({ benchpad: "stop" });
  }

  hear(message: Message): void {
    this.hasSpoken = true;
    this.problem.remove();
    if (message.benchpad === "size") this.resize(message);
    if (message.benchpad === "result")
      this.dispatchEvent(new CustomEvent("result", { detail: message.document, bubbles: true }));
  }

  private resize(size: Size): void {
    if (!this.frame || !(size.height > 0)) return;
    if (!this.size) this.tellTheme();
    this.size = size;
    if (this.isRunWanted) this.run();
    this.frame.style.visibility = "";
    // A tag that was never closed has swallowed the rest of its article, and so nothing follows it.
    const isFallback = this.nextSibling || (this.childElementCount === 1 && this.querySelector("a,img"));
    this.fallback.style.cssText = isFallback ? "display:none" : "display:block;grid-area:2/1;min-width:0";
    this.fit();
  }

  /** Takes the demo's own height, unless that would move text that the reader can see and did not ask to. */
  fit(): void {
    if (!this.frame || !this.size) return;
    const hasRoomKept = Number.parseFloat(getComputedStyle(this).minHeight) > 0;
    if (
      this.isFree ||
      this.size.isUsed ||
      !hasRoomKept ||
      this.getBoundingClientRect().bottom > innerHeight
    ) {
      this.frame.style.height = `${Math.min(this.size.height, TALLEST)}px`;
    }
  }

  tellTheme(): void {
    this.post({ benchpad: "theme", isDark: this.isDark(), look: lookAt(this) });
  }

  private isDark(): boolean {
    return isLight(getComputedStyle(this.box).color);
  }

  private complain(folder: string): void {
    this.problem.textContent = `No Benchpad demo could be loaded from ${folder}. Its src is wrong, or its site is down.`;
    this.box.append(this.problem);
  }

  private load(): void {
    const attributes = new URLSearchParams();
    for (const { name, value } of this.attributes) if (!NOT_OURS.test(name)) attributes.set(name, value);
    const folder = (this.getAttribute("src") || home).replace(/\/?((embed|index)\.(html|js))?$/, "/");
    const address = `${folder}embed.html#${attributes}`;
    if (address === this.frame?.dataset.address) return;
    if (/^\W*(?!https?:)[a-z][\w\s+.-]*:/i.test(folder)) return void this.complain(folder);

    // A new frame, since a new address for the old one would be a step in the article's history.
    const frame = document.createElement("iframe");
    frame.dataset.address = address;
    frame.src = `${address}&host-theme=${this.isDark() ? "dark" : "light"}&host-look=${encodeURIComponent(JSON.stringify(lookAt(this)))}`;
    frame.onload = () =>
      setTimeout(() => this.hasSpoken || frame !== this.frame || this.complain(folder), SILENCE_MS);
    frame.title = this.title || `Live benchmark ${[...demos].indexOf(this) + 1}`;
    frame.allow = "cross-origin-isolated; clipboard-write";
    // Until it speaks, the fallback shows.
    frame.style.cssText =
      "grid-area:1/1;width:100%;min-height:inherit;border:0;border-radius:8px;visibility:hidden";
    frame.style.height = this.frame?.style.height ?? "0";
    this.frame?.remove();
    this.frame = frame;
    this.size = undefined;
    this.hasSpoken = false;
    this.box.append(frame);
  }
}

function relay(event: MessageEvent): void {
  const message = messageIn(event);
  const sender = [...demos].find(({ frame }) => event.source && frame?.contentWindow === event.source);
  if (message) sender?.hear(message);
  // No other frame can see those of the elements.
  if (message?.benchpad === "turn" && (sender || framesOf(window).includes(event.source as Window))) {
    for (const demo of demos) if (demo !== sender) demo.post(message);
    if (sender) for (const frame of framesOf(window)) frame.postMessage(message, "*");
  }
}

if (!customElements.get(TAG)) {
  customElements.define(TAG, Demo);
  const forAll = (act: (demo: Demo) => void) => (): void => demos.forEach(act);
  let width = innerWidth;
  addEventListener("message", relay);
  addEventListener(
    "scroll",
    forAll((demo) => demo.fit()),
    { passive: true, capture: true },
  );
  // A phone's toolbar changes only the height, and no text has moved.
  addEventListener("resize", () => {
    if (width !== innerWidth) for (const demo of demos) demo.isFree = true;
    width = innerWidth;
  });
  matchMedia("(prefers-color-scheme: dark)").onchange = forAll((demo) => demo.tellTheme());
}
