import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { recallAll } from "../../formats/history/store";
import type { ResultDocument } from "../../go-types.gen";
import { describeDate, nameMachineOf } from "../../model/describe";
import { isBusy } from "../../run/activity";
import { Bench } from "../../run/bench";
import { estimate } from "../../run/estimate";
import { Launcher } from "../../run/Launcher";
import { useLaunch } from "../../run/launch";
import { readSettings } from "../../settings/settings";
import { Tick } from "../../ui/Tick";
import { describeDevice } from "../../wasm/engine/machine";
import { type Choices, demoOf, fits, type Opening, optionsFor, problemOfOffer, variantsOf } from "./choices";
import { useListing } from "./listing";
import { Options } from "./Options";
import { Outcome } from "./Outcome";

const NONE = "none";

export function Dialog({ opening, onClose }: { opening: Opening; onClose(): void }): JSX.Element {
  const { code } = opening;
  const [choices, setChoices] = useState<Choices>({
    heading: "",
    ...opening,
    leftOut: [],
    controls: [],
    offers: {},
    showsCode: code !== undefined,
    lines: "",
    showsAssembly: false,
    isCompact: false,
    note: "",
  });
  const { scenario, query } = choices;
  const bench = useMemo(() => new Bench(code ? "" : scenario?.id), [scenario]);
  const [kept, setKept] = useState<ResultDocument[]>([]);
  const [wanted, want] = useState<string>();
  const [showsOther, showOther] = useState(true);
  const fresh = bench.result.value?.document;
  useEffect(() => {
    void bench.details.tryLoad();
    return () => bench.stop();
  }, [bench]);
  useEffect(() => {
    want(undefined);
    // Without a history there is still the page's result.
    recallAll().then(
      (all) => setKept(all.flatMap(({ document }) => document ?? []).reverse()),
      () => {},
    );
  }, [fresh]);

  const keyOf = ({ runs }: ResultDocument): string => runs[0]?.startedAt ?? "";
  const known = [fresh, opening.result, ...(code ? [] : kept)].filter((each) => each !== undefined);
  const results = known.filter(
    (each, at) =>
      (code || fits(choices, each)) && known.findIndex((other) => keyOf(other) === keyOf(each)) === at,
  );
  const result = wanted === NONE ? undefined : (results.find((each) => keyOf(each) === wanted) ?? results[0]);
  const places = opening.inBothPlaces ?? [];
  const isOfPlace = (each: ResultDocument): boolean => result !== undefined && keyOf(each) === keyOf(result);
  const other = places.some(isOfPlace) ? places.find((each) => !isOfPlace(each)) : undefined;
  const { job } = optionsFor(choices, code);
  const variants = variantsOf(choices, code, result ?? opening.result);
  const { listing, problem } = useListing(code, choices);
  const chosen = demoOf(
    choices,
    code,
    variants,
    [result, showsOther ? other : undefined].filter((each) => each !== undefined),
  );
  const demo = { ...chosen, listing };
  const cost = scenario && estimate(scenario, readSettings(scenario, query), describeDevice());
  const launch = useLaunch(bench, job && { job, cost, run: () => void bench.run(job) });

  let obstacle: string | undefined;
  const hasWrongOffer = choices.controls.some((name) => problemOfOffer(choices, code, name));
  if (!job || hasWrongOffer) obstacle = "Correct the settings first.";
  else if (demo.variants?.length === 0) obstacle = "Choose at least one variant.";
  else if (code && demo.assembly && !listing) obstacle = problem ?? "Compiling the assembly…";
  return (
    <>
      <div class="dialog-head">
        <h2 id="embedding">Embed a live demo</h2>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
      <div class="choices">
        <Options choices={choices} code={code} variants={variants} onChange={setChoices} />
        <div class="control">
          <label for="embed-result">Your result</label>
          <select
            id="embed-result"
            value={result ? keyOf(result) : NONE}
            onChange={({ currentTarget }) => want(currentTarget.value)}
          >
            {results.map((each) => (
              <option key={keyOf(each)} value={keyOf(each)}>
                {describeDate(each)}, {nameMachineOf(each)}
              </option>
            ))}
            <option value={NONE}>None</option>
          </select>
          <p class="note muted">
            Readers see it at once, with your browser and system.{" "}
            {results.length === 0 && (code ? "Run this code first." : "You have none with these settings.")}
          </p>
        </div>
        {other && (
          <Tick label="Show both the native and the browser's result" on={showsOther} set={showOther} />
        )}
        {scenario && !code && <Launcher label="Measure" launch={launch} />}
      </div>
      <Outcome
        demo={demo}
        scenario={scenario}
        code={code}
        recorded={bench.details.value.value?.recorded?.document.runs}
        obstacle={
          obstacle ?? (isBusy(bench.activity.value) ? "The preview waits until the run is done." : undefined)
        }
      />
    </>
  );
}
