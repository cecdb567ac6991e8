import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

let isFirstPage = true;

/** A page's heading. It names the tab, and takes the focus as a page load would. */
export function Heading({ title, children }: { title?: string; children: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = title ? `${title} · Benchpad` : "Benchpad";
  }, [title]);
  useLayoutEffect(() => {
    if (!isFirstPage) heading.current?.focus();
    isFirstPage = false;
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}
