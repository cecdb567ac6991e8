import type { JSX } from "preact";
import { Notice } from "../ui/Notice";
import { describeEstimate, type Estimate } from "./estimate";

export function Consent({ cost, onYes, onNo }: { cost: Estimate; onYes(): void; onNo(): void }): JSX.Element {
  return (
    <Notice isNeutral actions={{ "Go ahead": onYes, Cancel: onNo }}>
      This takes {describeEstimate(cost)}. On a phone or another small device, the browser may close the tab
      for that.
    </Notice>
  );
}
