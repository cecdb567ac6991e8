/** It only catches a hang. */
export const PATIENCE_MS = 120_000;
export const WINDOW = { width: 1200, height: 900 };

/** The little that both drivers can do in a page or a frame. Elements are named by XPath, which both read. */
export interface View {
  /** Runs a function in the page. It sees nothing of the test but its argument. */
  evaluate<A, R>(script: (argument: A) => R, argument?: A): Promise<Awaited<R>>;
  /** This and `fill` wait for the element, and then use the browser's own mouse and keyboard. */
  click(xpath: string): Promise<void>;
  fill(xpath: string, text: string): Promise<void>;
}

export interface Tab extends View {
  goto(url: string): Promise<void>;
  /** The frame that a function finds in the page, at each use. */
  frame<A>(find: (argument: A) => HTMLIFrameElement, argument?: A): View;
  screenshot(): Promise<Uint8Array>;
}

/** A browser with a new profile and one tab. */
export interface Browser {
  tab: Tab;
  /** The uncaught errors and the policy's refusals, since the last call. */
  takeProblems(): Promise<string[]>;
  close(): Promise<void>;
}
