import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../errors";
import { Notice } from "./Notice";

/** A fault in drawing would otherwise leave the page frozen, with no word of it. */
export function Boundary({ children }: { children: ComponentChildren }): JSX.Element {
  const [error, retry] = useErrorBoundary(console.error);
  if (!error) return <>{children}</>;
  return (
    <Notice actions={{ "Try again": retry }}>
      This could not be drawn, because of a bug in Benchpad: {messageOf(error)}
    </Notice>
  );
}
