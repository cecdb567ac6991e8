import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Collection } from "../../formats/history/collection";
import { siteConfig, siteHub } from "../../formats/site";
import type { ResultDocument, Scenario } from "../../go-types.gen";
import { alertsOf } from "../../model/alerts";
import { claimsIn } from "../../model/claims";
import { describeDate, describeSubject, nameMachine } from "../../model/describe";
import { drawable, MOST_ROWS } from "../../model/drawable";
import { describeMachine, sharedMachine } from "../../model/names";
import type { Shown } from "../../model/shown";
import { needsThreads } from "../../model/threads";
import { formatCount } from "../../model/units";
import { Alerts } from "../../results/Alerts";
import { Headline } from "../../results/Headline";
import { Output, TestsPassed } from "../../results/Output";
import { PoolSlot } from "../../results/pool/PoolSlot";
import { Profiles } from "../../results/profile/Profiles";
import { Results } from "../../results/Results";
import { arrangementIn, displayOf, knownScenario, scenarioOf } from "../../settings/declared";
import { OneThread } from "../../share/OneThread";
import { ShareBar } from "../../share/ShareBar";
import type { SetQuery } from "../../site/address";
import type { Query } from "../../site/route";
import { keepInTab, recallInTab } from "../../site/tab";
import { Chooser } from "../../ui/Chooser";
import { Notice } from "../../ui/Notice";
import { machinesOf } from "./address";
import { ClaimsAcross } from "./ClaimsAcross";
import { Comparison } from "./Comparison";
import { RunHere } from "./RunHere";
import { SendBack } from "./SendBack";
import { SharedSource } from "./SharedSource";

/** When each run started that this tab has added to some results, the latest first. */
const OWN_RUNS = "own-runs";

interface CollectionViewProps {
  collection: Collection;
  query: Query;
  set: SetQuery;
  /** Set for a link that someone has sent. */
  isReceived?: boolean;
  /** More buttons, beside Share. */
  children?: JSX.Element;
}

export function CollectionView({
  collection,
  query,
  set,
  isReceived,
  children,
}: CollectionViewProps): JSX.Element | null {
  const entries = collection.entries.value;
  const outcome = collection.outcome.value;
  const repeats = collection.repeats.value;
  const [tries, setTries] = useState(0);
  const [ownStarts, setOwnStarts] = useState(() => recallInTab<string[]>(OWN_RUNS) ?? []);
  const noteOwn = ({ runs }: ResultDocument): void => {
    const starts = [runs[0]?.startedAt ?? "", ...ownStarts];
    keepInTab(OWN_RUNS, starts);
    setOwnStarts(starts);
  };
  useEffect(() => void siteConfig.tryLoad(), []);
  const hub = isReceived ? siteHub() : undefined;
  const filter = query.only ?? "";
  const oneMachine = query.machines === "one" || collection.isOfOneMachine();
  useEffect(() => {
    const stopper = new AbortController();
    void collection.compare(
      {
        baseline: query.baseline,
        arrangement: arrangementIn(query),
        claims: claimsIn(query.claim),
        oneMachine,
      },
      stopper.signal,
    );
    return () => stopper.abort();
  }, [collection, entries, query.baseline, query.arrange, query.claim, oneMachine, tries]);

  const isCurrent = outcome?.of === entries;
  const results = (isCurrent && outcome.results) || entries.map(({ document }) => document);
  // While a label is being changed the old names stay, so that nothing moves under the pointer.
  const known = outcome?.of.length === entries.length ? outcome.comparison?.names : undefined;
  const names = known ?? results.map((_, at) => `Result ${at + 1}`);
  const starts = results.map(({ runs }) => runs[0]?.startedAt);
  const ownAt = ownStarts.map((start) => starts.indexOf(start)).find((at) => at >= 0) ?? -1;
  const own = results[ownAt];
  const chosen = results[Number(query.result)] ? Number(query.result) : Math.max(0, ownAt);
  const document = results[chosen];
  const rows = results.reduce(
    (most, { runs, sweep }) =>
      Math.max(
        most,
        runs.reduce((n, { variants: { length } }) => (sweep ? Math.max(n, length) : n + length), 0),
      ),
    0,
  );
  const only = rows > MOST_ROWS ? filter : "";
  const view = useMemo(() => document && viewOf(document, only), [document, only]);
  if (!document || !view) return null;
  // A pool is of one baseline, so it and a run here keep the sender's, whichever is shown.
  const asSent = (at: number): ResultDocument => entries[at]?.document ?? document;
  const pool = hub && document.runs.length > 0 && (
    <PoolSlot
      hub={hub}
      document={asSent(own ? ownAt : chosen)}
      isOwn={own !== undefined}
      isEager={hub.startsWith(`${location.origin}/`)}
    />
  );
  const isSeveral = results.length > 1;
  // A link opens for reading, and Compare for arranging.
  const isForReading = children !== undefined;
  const hasAnswer =
    !isSeveral && !document.against && (document.runs.length > 0 || document.claims !== undefined);
  const isThreaded = needsThreads(document) && Boolean(document.source?.files?.length);
  const isUnderChart = isForReading && !isSeveral && document.runs.length > 0;
  const list = <Entries collection={collection} names={names} isEditable={isSeveral || !children} />;
  const actions = (
    <>
      {!isUnderChart && list}
      <ShareBar
        results={results}
        shownAs={{ compare: isSeveral, absolute: query.show === "times", oneMachine }}
        view={machinesOf(collection, query)}
        onLabel={(index, label) => collection.relabel(index, label)}
        onWords={(words) => collection.retitle(words)}
      >
        {children}
      </ShareBar>
      {/* In a narrow column, a new label above the buttons would move them. */}
      {isUnderChart && list}
    </>
  );

  return (
    <>
      {[...results.entries()]
        .sort(([, a], [, b]) => alertsOf(b).length - alertsOf(a).length)
        .map(([at, each]) => (
          <Alerts
            key={at}
            document={each}
            name={isSeveral ? names[at] : undefined}
            isCompact={isSeveral || isReceived}
          />
        ))}
      {hasAnswer && <Headline {...view} display={displayOf(view.scenario, query)} />}
      {isSeveral && <ClaimsAcross claims={outcome?.comparison?.claims} scenario={view.scenario} />}
      {!isForReading && actions}
      {repeats > 0 && <Notice isNeutral>Duplicate results were ignored: {repeats}.</Notice>}
      {isThreaded && <OneThread document={document} />}
      <RunHere document={asSent(chosen)} collection={collection} onAdded={noteOwn} />
      {own && isReceived && <SendBack own={own} request={{ results }} view={machinesOf(collection, query)} />}
      {own && pool}
      {outcome?.error && <Notice actions={{ Retry: () => setTries(tries + 1) }}>{outcome.error}</Notice>}
      {rows > MOST_ROWS && (
        <label class="notice">
          <span>
            Up to {MOST_ROWS} of the {formatCount(rows)} benchmarks are drawn, and exports have all of them.
            Only names with:
          </span>
          <input
            type="text"
            value={filter}
            onChange={({ currentTarget }) => set("only", currentTarget.value || undefined)}
          />
        </label>
      )}
      {isSeveral && !isCurrent && <p class="muted">Comparing…</p>}
      {isSeveral && outcome && (
        <Comparison
          outcome={outcome}
          onSwap={(a, b) => collection.swap(a, b)}
          query={query}
          set={set}
          filter={only}
        />
      )}
      {isForReading && !isUnderChart && actions}
      {isSeveral && (
        <div class="section-head">
          <h2>One result in detail</h2>
          <Chooser label="Result" options={names} chosen={chosen} onChoose={(at) => set("result", `${at}`)} />
        </div>
      )}
      <OneResult {...{ document, view, query, set }} hasAnswerAbove={hasAnswer}>
        {isUnderChart && actions}
        {!own && pool}
      </OneResult>
    </>
  );
}

interface EntriesProps {
  collection: Collection;
  names: string[];
  isEditable: boolean;
}

function Entries({ collection, names, isEditable }: EntriesProps): JSX.Element {
  const FOLDED_OVER = 6;
  const entries = collection.entries.value;
  const list = (
    <ul class="entries" aria-label="Results in view">
      {entries.map((entry, at) => {
        const { runs, name } = entry.document;
        const shared = sharedMachine(runs);
        const machine = shared && (entries.length > 1 ? describeMachine : nameMachine)(shared);
        return (
          <li key={at}>
            <span>
              <strong>{entries.length > 1 ? names[at] : name}</strong> {describeSubject(entry.document)}
              <small class="muted">
                {[machine, describeDate(entry.document)].filter(Boolean).join(" · ")}
              </small>
            </span>
            {at > 0 && (
              <button type="button" onClick={() => collection.putFirst(entry)}>
                Put first
              </button>
            )}
            {isEditable && (
              <button type="button" onClick={() => collection.remove(entry)}>
                Remove
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
  if (entries.length <= FOLDED_OVER) return list;
  return (
    <details>
      <summary>{entries.length} results</summary>
      {list}
      <button type="button" onClick={() => collection.clear()}>
        Remove all
      </button>
    </details>
  );
}

interface View {
  shown: Shown;
  scenario: Scenario;
}

function viewOf(document: ResultDocument, filter: string): View {
  const shown: Shown = { origin: "shared", document: drawable(document, filter) };
  return { shown, scenario: scenarioOf(shown.document, knownScenario(document)) };
}

interface OneResultProps {
  document: ResultDocument;
  view: View;
  hasAnswerAbove: boolean;
  query: Query;
  set: SetQuery;
  /** It stands under the chart. */
  children?: ComponentChildren;
}

function OneResult({ document, view, hasAnswerAbove, query, set, children }: OneResultProps): JSX.Element {
  const { shown, scenario } = view;
  return (
    <>
      <div class="with-side source-beside">
        <Results
          scenario={scenario}
          shown={shown}
          points={[]}
          display={displayOf(scenario, query)}
          outdated={[]}
          hasAlertsAbove
          hasAnswerAbove={hasAnswerAbove}
          set={set}
        >
          {children}
        </Results>
        <SharedSource document={document} />
      </div>
      <TestsPassed suite={document.suite} />
      <Profiles document={shown.document} />
      <Output suite={document.suite} document={shown.document} />
    </>
  );
}
