import type { Preset, Scenario, View } from "../go-types.gen";
import type { Query } from "../site/route";
import { readSettings, type Settings } from "./settings";
import { sweepText } from "./sweep";

function viewQuery({ metric = "time", log, sweep }: View): Query {
  return { sweep: sweepText(sweep), view: metric, scale: log ? "log" : "linear" };
}

/** The address that a preset leads to. It keeps the reader's mode, and nothing else. */
export function presetQuery(scenario: Scenario, preset: Preset, { mode }: Query): Query {
  const opening = viewQuery(scenario.opens);
  const view = Object.entries(viewQuery(preset.view)).filter(([name, text]) => text !== opening[name]);
  return { ...preset.settings, ...Object.fromEntries(view), ...(mode && { mode }) };
}

/** Finds the preset whose runs and view these are. */
export function activePreset(scenario: Scenario, settings: Settings): Preset | undefined {
  const essence = ({ points, display }: Settings): string => JSON.stringify([points, display.view]);
  if (!settings.job) return undefined;
  return scenario.presets?.find(
    (preset) => essence(readSettings(scenario, presetQuery(scenario, preset, {}))) === essence(settings),
  );
}
