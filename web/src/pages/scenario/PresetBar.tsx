import type { JSX } from "preact";
import type { Preset, Scenario } from "../../go-types.gen";
import { estimate, formatDuration } from "../../run/estimate";
import { presetQuery } from "../../settings/presets";
import { readSettings } from "../../settings/settings";
import type { Query } from "../../site/route";
import { describeDevice } from "../../wasm/engine/machine";

interface PresetBarProps {
  scenario: Scenario;
  query: Query;
  active?: Preset;
  busy: boolean;
  onChoose(query: Query): void;
}

export function PresetBar({ scenario, query, active, busy, onChoose }: PresetBarProps): JSX.Element | null {
  if (!scenario.presets) return null;
  return (
    <fieldset class="presets">
      <legend>Or run one of these</legend>
      {scenario.presets.map((preset) => {
        const target = presetQuery(scenario, preset, query);
        const { seconds } = estimate(scenario, readSettings(scenario, target), describeDevice());
        return (
          <button
            key={preset.id}
            type="button"
            aria-pressed={preset === active}
            aria-disabled={busy}
            onClick={() => busy || onChoose(target)}
          >
            {preset.name} <span class="muted unbroken">({formatDuration(seconds)})</span>
          </button>
        );
      })}
    </fieldset>
  );
}
