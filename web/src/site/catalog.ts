import type { Scenario } from "../go-types.gen";

declare const BUILD_SCENARIOS: Scenario[];

/** The scenarios' declarations, compiled in so that the page needs no wasm until Run. A demo adds only its own. */
export const scenarios = BUILD_SCENARIOS;
