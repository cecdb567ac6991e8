import type { JSX } from "preact";

export function Scroller({ label, children }: { label: string; children: JSX.Element[] }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
    <section class="listing" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}
