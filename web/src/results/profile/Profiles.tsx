import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  type LineChange,
  NO_CPU_PROFILE,
  type Profile,
  type ResultDocument,
  type Stack,
  type Variant,
} from "../../go-types.gen";
import { isWasm } from "../../model/describe";
import { labelsOf } from "../../model/shown";
import { formatBytes, formatCount } from "../../model/units";
import { TableFrame } from "../../ui/TableFrame";
import { costsOf, formatAllocs, formatShare, type LineCost } from "./chips";
import { FlameGraph } from "./FlameGraph";

const SHOWN_OPEN = 6;
const MOST_STACKS = 5;

/** Where each row's allocations and time go. */
export function Profiles({ document }: { document: ResultDocument }): JSX.Element | null {
  const { runs, sweep } = document;
  const rows = runs.flatMap((run, at) => {
    const procs = run.params.GOMAXPROCS;
    const point =
      sweep && run.scenarioVersion ? ` at ${sweep.param}=${labelsOf(sweep)[at]}` : procs ? `-${procs}` : "";
    return run.variants.flatMap((row) =>
      row.profile ? [{ row, profile: row.profile, name: row.id + point }] : [],
    );
  });
  if (rows.length === 0) return null;
  return (
    <section class="profiles" aria-labelledby="profiles">
      <h2 id="profiles">Profile</h2>
      <p class="muted">
        Per operation, without the set-up. What a library does is charged to the line that called it.{" "}
        {isWasm(runs[0]?.machine) && NO_CPU_PROFILE}
      </p>
      {rows.slice(0, 200).map((each, at) => (
        <RowProfile key={each.name} {...each} startsOpen={at < SHOWN_OPEN} />
      ))}
    </section>
  );
}

function RowProfile({
  row,
  profile,
  name,
  startsOpen,
}: {
  row: Variant;
  profile: Profile;
  name: string;
  startsOpen: boolean;
}): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  const hasLines = costsOf(profile).length > 0;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{name}</code>
      </summary>
      {isOpen && (
        <div>
          {profile.error && <p class="problem">It failed: {profile.error}</p>}
          {profile.changes && <ChangedLines changes={profile.changes} name={name} />}
          {hasLines && <Lines row={row} profile={profile} name={name} />}
          {profile.note && <p class="note muted">{profile.note}</p>}
          {profile.stacks?.some(({ share }) => share) && <FlameGraph profile={profile} name={name} />}
        </div>
      )}
    </details>
  );
}

const placeOf = ({ file, line }: LineCost, isOfOneFile?: boolean): string =>
  file ? (isOfOneFile ? `${line}` : `${file}:${line}`) : "elsewhere";

function Lines({ row, profile, name }: { row: Variant; profile: Profile; name: string }): JSX.Element {
  const costs = costsOf(profile);
  const sum = (key: "share" | "allocsPerOp" | "bytesPerOp"): number =>
    costs.reduce((total, cost) => total + (cost[key] ?? 0), 0);
  const hasTime = (profile.samples ?? 0) > 0;
  // A link has only the top lines.
  const isCut = !profile.stacks;
  const missingAllocs = isCut && !profile.note ? (row.allocsPerOp ?? 0) - sum("allocsPerOp") : 0;
  const hasRestOfAllocs = missingAllocs > 0.02 * (row.allocsPerOp ?? 0);
  const rest: Partial<LineCost> = {
    share: hasTime && sum("share") < 0.995 ? 1 - sum("share") : undefined,
    ...(hasRestOfAllocs && {
      allocsPerOp: missingAllocs,
      bytesPerOp: Math.max(0, (row.bytesPerOp ?? 0) - sum("bytesPerOp")),
    }),
  };
  const figures = ({ share, allocsPerOp, bytesPerOp }: Partial<LineCost>): JSX.Element => (
    <>
      {hasTime && (
        <td class="share" style={{ "--share": `${100 * (share ?? 0)}%` }}>
          {share !== undefined && formatShare(share)}
        </td>
      )}
      <td>{allocsPerOp !== undefined && formatCount(allocsPerOp)}</td>
      <td>{bytesPerOp !== undefined && formatBytes(bytesPerOp)}</td>
    </>
  );
  return (
    <TableFrame label={`Lines of ${name}`}>
      <thead>
        <tr>
          <th scope="col">Line</th>
          {hasTime && (
            <th scope="col" title={`Of ${profile.samples} samples`}>
              Time
            </th>
          )}
          <th scope="col">Allocs</th>
          <th scope="col">Allocated</th>
        </tr>
      </thead>
      <tbody>
        {costs.map((cost) => (
          <tr key={placeOf(cost)}>
            <th scope="row">
              <div>
                <span class="muted">{placeOf(cost, profile.isOfOneFile)}</span> <code>{cost.text}</code>
                <Stacks profile={profile} cost={cost} />
              </div>
            </th>
            {figures(cost)}
          </tr>
        ))}
        {(rest.share || hasRestOfAllocs) && (
          <tr>
            <th scope="row">
              <div class="muted">
                {isCut ? "Other lines, and the runtime" : "The collector, and other goroutines"}
              </div>
            </th>
            {figures(rest)}
          </tr>
        )}
      </tbody>
    </TableFrame>
  );
}

/** The calls that a line's allocations come from. */
function Stacks({
  profile: { frames = [], stacks = [] },
  cost,
}: {
  profile: Profile;
  cost: LineCost;
}): JSX.Element | null {
  const isOfLine = (stack: Stack): boolean => {
    const own = stack.frames?.map((at) => frames[at]).find((frame) => frame?.isOwn);
    return (own?.file ?? "") === cost.file && (own?.line ?? 0) === cost.line;
  };
  const own = stacks.filter((stack) => stack.allocsPerOp && isOfLine(stack));
  if (own.length === 0) return null;
  const texts = own.slice(0, MOST_STACKS).map(({ frames: indexes = [], allocsPerOp = 0, bytesPerOp = 0 }) => {
    const calls = indexes.map((at) => `  ${frames[at]?.function}  ${frames[at]?.file}:${frames[at]?.line}`);
    return [formatAllocs(allocsPerOp, bytesPerOp), ...calls].join("\n");
  });
  return (
    <details class="stacks">
      <summary>{own.length === 1 ? "Stack" : `${own.length} stacks`}</summary>
      <pre class="printed">
        {[...texts, ...(own.length > MOST_STACKS ? ["… and smaller ones"] : [])].join("\n\n")}
      </pre>
    </details>
  );
}

function ChangedLines({ changes, name }: { changes: LineChange[]; name: string }): JSX.Element {
  return (
    <TableFrame label={`Changed lines of ${name}`}>
      <thead>
        <tr>
          <th scope="col">Line whose allocations changed</th>
          <th scope="col">Allocs</th>
          <th scope="col">Allocated</th>
        </tr>
      </thead>
      <tbody>
        {changes.map((change) => (
          <tr key={placeOf(change) + change.isGone}>
            <th scope="row">
              <div>
                <span class="muted">
                  {placeOf(change)}
                  {change.isGone && " (before)"}
                </span>{" "}
                <code>{change.text}</code>
              </div>
            </th>
            <td>
              {formatCount(change.before.allocs)} → {formatCount(change.after.allocs)}
            </td>
            <td>
              {formatBytes(change.before.bytes)} → {formatBytes(change.after.bytes)}
            </td>
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
