// embed.js: the element <benchpad-demo>. It may meet frames of other releases, so it
// passes every attribute on and understands none but src.
import { framesOf, type Message, messageIn, type Size } from "./messages";

const TAG = "benchpad-demo";
/** Attributes that any element may have. */
const NOT_OURS = /[^a-z]|^(src|id|class|style|title|lang|dir|slot|part|role|hidden|tabindex|item.*|on.*)$/;
const NEAR = "400px";
const TALLEST = 5000;

const home = new URL(".", (document.currentScript as HTMLScriptElement | null)?.src || location.href).href;
const demos = new Set<Demo>();

/** Takes a computed colour, in whichever space the page wrote it. */
function isLight(colour: string): boolean {
  const [first = 0, second = 0, third = 0] = (colour.match(/[ (][\d.]+/g) ?? []).map(
    (text) => +text.slice(1),
  );
  if (/^okl/.test(colour)) return first > 0.6;
  if (/^l/.test(colour)) return first > 54;
  return 0.3 * first + 0.59 * second + 0.11 * third > (/^rgb/.test(colour) ? 128 : 0.5);
}

class Demo extends HTMLElement {
  frame?: HTMLIFrameElement;
  private readonly box = document.createElement("div");
  private readonly fallback = document.createElement("slot");
  private readonly nearness = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.load(),
    { rootMargin: NEAR, scrollMargin: NEAR },
  );
  private readonly changes = new MutationObserver(() => this.frame && this.load());
  /** Set once the page has been laid out anew, after which its text is no longer where it loaded. */
  isFree = false;
  private size?: Size;

  constructor() {
    super();
    // Styles are set by script, which no content security policy forbids. The transition tells of a new theme.
    this.box.style.cssText = "display:grid;min-height:inherit;transition:color 1ms";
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

  hear(size: Size): void {
    if (!this.frame || !(size.height > 0)) return;
    if (!this.size) this.tellTheme();
    this.size = size;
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
    this.post({ benchpad: "theme", isDark: this.isDark() });
  }

  private isDark(): boolean {
    return isLight(getComputedStyle(this).color);
  }

  private load(): void {
    const attributes = new URLSearchParams();
    for (const { name, value } of this.attributes) if (!NOT_OURS.test(name)) attributes.set(name, value);
    const folder = (this.getAttribute("src") || home).replace(/\/?((embed|index)\.(html|js))?$/, "/");
    const address = `${folder}embed.html#${attributes}`;
    if (address === this.frame?.dataset.address || /^\W*(?!https?:)[a-z][\w\s+.-]*:/i.test(folder)) return;

    // A new frame, since a new address for the old one would be a step in the article's history.
    const frame = document.createElement("iframe");
    frame.dataset.address = address;
    frame.src = `${address}&host-theme=${this.isDark() ? "dark" : "light"}`;
    frame.title = this.title || `Live benchmark ${[...demos].indexOf(this) + 1}`;
    frame.allow = "cross-origin-isolated; clipboard-write";
    // Until it speaks, the fallback shows.
    frame.style.cssText =
      "grid-area:1/1;width:100%;min-height:inherit;border:0;border-radius:8px;visibility:hidden";
    frame.style.height = this.frame?.style.height ?? "0";
    this.frame?.remove();
    this.frame = frame;
    this.size = undefined;
    this.box.append(frame);
  }
}

function relay(event: MessageEvent): void {
  const message = messageIn(event);
  const sender = [...demos].find(({ frame }) => event.source && frame?.contentWindow === event.source);
  if (message?.benchpad === "size") sender?.hear(message);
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
