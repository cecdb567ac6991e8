// The checks between a press of Run and a run, for every page that has the button.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Job } from "../go-types.gen";
import { describeDevice, missingFeatures } from "../wasm/engine/machine";
import { isBusy } from "./activity";
import type { Bench, Texts } from "./bench";
import { type Estimate, needsConsent, refusalOf } from "./estimate";

/** What Run needs of a bench. A demo has a stand-in, which fetches the real one. */
export type Runs = Pick<Bench, "state" | "hasResultOf" | "forgetEnding" | "stop"> &
  Partial<Pick<Bench, "measureMore">>;

/** What Run would start. */
export interface Order {
  job: Job;
  /** Set where the code can be edited. */
  texts?: Texts;
  /** Known for a scenario. */
  cost?: Estimate;
  run(): void;
  /** Set if the server offers native runs. */
  natively?: { mustAsk(): boolean; run(): void };
}

/** Why Run is unavailable: a few words for the status line, and maybe an explanation. */
export interface Obstacle {
  status: string;
  explanation?: string;
}

export interface Launch {
  bench: Runs;
  /** Absent while the settings are wrong. */
  order?: Order;
  obstacle?: Obstacle;
  /** Whether the reader is being asked to agree to a large run. */
  isAsking: boolean;
  /** Whether the bench's result is of this very order. */
  isCurrent: boolean;
  /** Runs the order, or asks first. A preset passes its own, since the settings have yet to follow it. */
  start(other?: Order): void;
  answer(agrees: boolean): void;
  native?: Pick<Launch, "isAsking" | "answer"> & { start(): void };
}

export function useLaunch(bench: Runs, order: Order | undefined): Launch {
  // The question is about one job, and so it lapses when a setting changes.
  const [askedAbout, setAskedAbout] = useState<string>();
  const subject = JSON.stringify([order?.job, order?.texts]);
  const [askedNatively, setAskedNatively] = useState<string>();
  const natively = order?.natively;
  const lastSubject = useRef(subject);
  useLayoutEffect(() => {
    if (lastSubject.current !== subject) bench.forgetEnding();
    lastSubject.current = subject;
  }, [subject]);
  return {
    bench,
    order,
    obstacle: obstacleTo(order),
    isAsking: order !== undefined && askedAbout === JSON.stringify(order.job),
    isCurrent: order !== undefined && bench.hasResultOf(order.job, order.texts),
    start(wanted = order) {
      if (!wanted || obstacleTo(wanted) || isBusy(bench.state.activity)) return;
      const mustAsk = wanted.cost !== undefined && needsConsent(wanted.cost, describeDevice());
      setAskedAbout(mustAsk ? JSON.stringify(wanted.job) : undefined);
      if (!mustAsk) wanted.run();
    },
    answer(agrees) {
      setAskedAbout(undefined);
      if (agrees) order?.run();
    },
    native: natively && {
      isAsking: askedNatively === subject,
      start() {
        if (isBusy(bench.state.activity)) return;
        if (natively.mustAsk()) setAskedNatively(subject);
        else natively.run();
      },
      answer(agrees) {
        setAskedNatively(undefined);
        if (agrees) natively.run();
      },
    },
  };
}

function obstacleTo(order: Order | undefined): Obstacle | undefined {
  const missing = missingFeatures();
  if (missing.length > 0) {
    return {
      status: "This browser cannot run it.",
      explanation:
        `This browser lacks ${missing.join(" and ")}, which Benchpad needs. Use a current Chrome, Edge, ` +
        "Firefox or Safari, and check that no security mode has turned it off.",
    };
  }
  if (!order) return { status: "Correct the settings first." };
  const explanation = order.cost && refusalOf(order.cost, describeDevice());
  return explanation ? { status: "It needs too much memory.", explanation } : undefined;
}
