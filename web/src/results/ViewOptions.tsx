import type { JSX } from "preact";
import type { Run, Scenario } from "../go-types.gen";
import { SAMPLES, viewsOf } from "../model/measures";
import { nameIn } from "../model/names";
import { labelsOf, type Shown } from "../model/shown";
import { hasTime, isSuite } from "../model/variants";
import type { Display } from "../settings/settings";
import { areNumbers } from "../settings/sweep";
import type { SetQuery } from "../site/address";
import { Tick } from "../ui/Tick";
import { axisNumbersOf, hasLogAxis } from "./chart/lines";

interface ViewOptionsProps {
  scenario: Scenario;
  shown: Shown;
  run: Run;
  display: Display;
  set: SetQuery;
}

export function ViewOptions({ scenario, shown, run, display, set }: ViewOptionsProps): JSX.Element {
  const { runs, sweep, suite } = shown.document;
  const { metric = "time", log = false } = scenario.opens;
  const names = new Set(runs.flatMap((run) => run.variants.map(({ id }) => nameIn(run, id))));
  const measured = runs.flatMap((run) => run.variants.filter(hasTime).map(({ id }) => nameIn(run, id)));
  const isFixed = shown.origin === "live" || shown.origin === "recorded";
  // The reader's choice shows at once, though the result takes a moment to catch up with it.
  const chosen = isFixed ? undefined : measured.find((id) => id === display.baseline);
  const ranked = isSuite(run) ? runs.find((each) => !isSuite(each)) : run;
  const scaleOf = (isLog: boolean): string => (isLog ? "log" : "linear");
  return (
    <div class="view-options">
      <span>
        <label for="view">Show</label>
        <select
          id="view"
          value={display.view}
          onChange={({ currentTarget: { value } }) => set("view", value === metric ? undefined : value)}
        >
          {viewsOf(scenario, runs).map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </span>
      {(suite || run.imported) && (
        <span>
          <label for="arrange">Arrange</label>
          <select
            id="arrange"
            value={display.arrangement ?? ""}
            disabled={isFixed}
            onChange={({ currentTarget }) => set("arrange", currentTarget.value || undefined)}
          >
            <option value="">Automatically</option>
            <option value="rivals">As rivals</option>
            <option value="suite">As a suite</option>
          </select>
        </span>
      )}
      {display.arrangement !== "suite" && (
        <span>
          <label for="baseline">Baseline</label>
          <select
            id="baseline"
            value={chosen ?? (ranked ? nameIn(ranked, ranked.baseline) : "")}
            disabled={isFixed}
            onChange={({ currentTarget }) => set("baseline", currentTarget.value || undefined)}
          >
            {(!ranked || shown.document.overview?.chosen) && (
              <option value="">{ranked ? "Default" : "None"}</option>
            )}
            {[...names].map((id) => (
              <option key={id} disabled={!measured.includes(id)}>
                {id}
              </option>
            ))}
          </select>
        </span>
      )}
      {display.view !== SAMPLES && (
        <Tick
          label="Log scale"
          on={display.logScale}
          set={(on) => set("scale", on === log ? undefined : scaleOf(on))}
        />
      )}
      {display.view !== SAMPLES && sweep && areNumbers(axisNumbersOf(sweep)) && (
        <Tick
          label={`Log axis for ${sweep.param}`}
          on={hasLogAxis(sweep, display.logAxis)}
          set={(on) => set("axis", scaleOf(on))}
        />
      )}
    </div>
  );
}

interface PointPickerProps {
  shown: Shown;
  point: number;
  set: SetQuery;
}

export function PointPicker({ shown, point, set }: PointPickerProps): JSX.Element | null {
  const { runs, sweep } = shown.document;
  if (!sweep) return null;
  return (
    <div class="view-options">
      <span>
        <label for="at">In detail, at {!sweep.labels && sweep.param}</label>
        <select
          id="at"
          value={labelsOf(sweep)[point]}
          disabled={shown.origin === "live"}
          onChange={({ currentTarget }) => set("at", currentTarget.value)}
        >
          {labelsOf(sweep).map((value, index) => (
            <option
              key={value}
              disabled={
                runs[index]?.partial !== undefined ? !runs[index].variants.some(hasTime) : !runs[index]
              }
            >
              {value}
            </option>
          ))}
        </select>
      </span>
    </div>
  );
}
