import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Asset, ResultDocument } from "../../go-types.gen";
import { lazyModule } from "../../site/lazy";
import { Notice } from "../../ui/Notice";

declare const BUILD_POOL: Asset;

const poolModule = lazyModule<typeof import("./main")>(BUILD_POOL, "the pool's script");

interface PoolSlotProps {
  hub: string;
  document: ResultDocument;
  /** Set if the reader has just measured it. */
  isOwn: boolean;
  /** Otherwise the hub is not asked before a run or a click. */
  isEager?: boolean;
}

export function PoolSlot({ hub, document, isOwn, isEager }: PoolSlotProps): JSX.Element {
  const [isAsked, setAsked] = useState(isEager);
  const isOpen = isOwn || isAsked;
  const root = useRef<HTMLDivElement>(null);
  const module = poolModule.value.value;
  const [run] = document.runs;
  useEffect(() => {
    const stopper = new AbortController();
    if (isOpen) void poolModule.tryLoad();
    if (root.current) void module?.showPool(root.current, hub, document, isOwn, stopper.signal);
    return () => stopper.abort();
  }, [module, isOpen, isOwn, run?.startedAt, run?.baseline, run?.arrangement]);
  if (!isOpen) {
    return (
      <button type="button" class="link see-pool" onClick={() => setAsked(true)}>
        See other machines, from {new URL(hub).host}
      </button>
    );
  }
  return (
    <section class="pool" aria-label="Other machines">
      <h2>Other machines</h2>
      {poolModule.problem.value && (
        <Notice actions={{ "Fetch it again": poolModule.tryLoad }}>{poolModule.problem}</Notice>
      )}
      <div ref={root} />
    </section>
  );
}
