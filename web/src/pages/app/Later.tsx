import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Lazy } from "../../site/lazy";
import { Notice } from "../../ui/Notice";

type Parts = typeof import("./second");

const parts = new Lazy(() => import("./second"));

/** Draws with the parts of the second script, once that has arrived. */
export function Later({ children }: { children(parts: Parts): JSX.Element }): JSX.Element {
  useEffect(() => void parts.tryLoad(), []);
  if (parts.value.value) return children(parts.value.value);
  if (!parts.problem.value) return <p>Loading…</p>;
  // Browsers remember an import that failed, until the page is reloaded.
  return <Notice actions={{ Reload: () => location.reload() }}>This page's script did not arrive.</Notice>;
}
