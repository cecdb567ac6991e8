import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Profile } from "../../go-types.gen";
import { formatShare } from "./chips";

interface Call {
  name: string;
  share: number;
  isOwn?: boolean;
  callees: Map<string, Call>;
}

/** A narrower call could not be seen, or clicked. */
const NARROWEST = 0.005;
const DEEPEST = 40;

function treeOf({ frames = [], stacks = [] }: Profile): Call {
  const root: Call = { name: "all", share: 0, callees: new Map() };
  for (const { frames: indexes = [], share = 0 } of stacks) {
    let caller = root;
    root.share += share;
    for (const at of share > 0 ? [...indexes].reverse().slice(0, DEEPEST) : []) {
      const { function: name = "", isOwn } = frames[at] ?? {};
      const call = caller.callees.get(name) ?? { name, isOwn, share: 0, callees: new Map() };
      call.share += share;
      caller.callees.set(name, call);
      caller = call;
    }
  }
  return root;
}

/** Callers stand above what they call, as in go tool pprof. A click widens a call. */
export function FlameGraph({ profile, name }: { profile: Profile; name: string }): JSX.Element {
  const root = useMemo(() => treeOf(profile), [profile]);
  const [zoom, setZoom] = useState<{ root: Call; call: Call }>();
  const top = zoom?.root === root ? zoom.call : root;
  const draw = (call: Call, callerShare: number): JSX.Element => (
    <li key={call.name} style={{ width: `${(100 * call.share) / callerShare}%` }}>
      <button
        type="button"
        data-own={call.isOwn}
        title={`${call.name}: ${formatShare(call.share)}`}
        onClick={() => setZoom(call === top ? undefined : { root, call })}
      >
        {call.isOwn ? call.name.replace(/^[^.]*\./, "") : call.name} {formatShare(call.share)}
      </button>
      <ul>
        {[...call.callees.values()]
          .filter(({ share }) => share >= NARROWEST * top.share)
          .sort((a, b) => b.share - a.share)
          .map((callee) => draw(callee, call.share))}
      </ul>
    </li>
  );
  return (
    <figure class="flame" aria-label={`Flame graph of ${name}`}>
      <ul>{draw(top, top.share)}</ul>
      <figcaption class="note muted">
        Width is the share of {profile.samples} CPU samples, and your own functions are blue. Click a call to
        widen it, and the top one to go back.
      </figcaption>
    </figure>
  );
}
