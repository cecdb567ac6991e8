import type { ComponentChildren, JSX } from "preact";

export function TableFrame({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
    <section class="table-frame" tabIndex={0} aria-label={label}>
      <table>{children}</table>
    </section>
  );
}
