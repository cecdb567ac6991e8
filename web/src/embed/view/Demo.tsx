import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Alerts } from "../../results/Alerts";
import { VariantList } from "../../results/explain/VariantList";
import { isBusy } from "../../run/bench";
import { estimate } from "../../run/estimate";
import { COMPILER_DOWNLOAD, Launcher } from "../../run/Launcher";
import { useLaunch } from "../../run/launch";
import { Controls } from "../../settings/Controls";
import { readSettings } from "../../settings/settings";
import { withSetting } from "../../site/route";
import { Boundary } from "../../ui/Boundary";
import { describeDevice } from "../../wasm/engine/machine";
import { Box } from "./Box";
import { Code } from "./Code";
import { firstColumn, readerColumn } from "./columns";
import { Findings } from "./Findings";
import { Footer } from "./Footer";
import { expectedVariants, jobFor, playgroundLink, settingsNotes } from "./settings";
import { optionsOf, type Setup } from "./setup";
import type { Stage } from "./stage";

export function Demo({ setup, stage }: { setup: Setup; stage: Stage }): JSX.Element {
  const { bench, workspace } = stage;
  const [query, setQuery] = useState(setup.query);
  const set = (name: string, text: string | undefined): void => setQuery(withSetting(query, name, text));
  useEffect(() => () => bench.stop(), [bench]);

  const details = bench.details.value.value;
  const shown = bench.shown.value;
  const first = useMemo(() => firstColumn(setup, details), [setup, details]);
  const reader = useMemo(() => readerColumn(shown), [shown]);
  const columns = [first, reader].filter((column) => column !== undefined);
  const latest = reader ?? first;

  const options = optionsOf(setup, query);
  const job = options.job && jobFor(setup, options.job, query, first);
  const settings = setup.scenario && readSettings(setup.scenario, query);
  const cost = setup.scenario && settings && estimate(setup.scenario, settings, describeDevice());
  const launch = useLaunch(bench, job && { job, cost, run: () => void stage.run(job) });
  const controls = options.fields.filter(({ param }) => setup.controls.includes(param.name));
  const own = isBusy(bench.activity.value) ? undefined : bench.result.value?.document;
  return (
    <Box
      foot={
        <>
          {setup.showsCode && <Code setup={setup} details={details} values={settings?.values ?? {}} />}
          <Footer stage={stage} own={own} playground={playgroundLink(setup, query)} />
        </>
      }
    >
      <h1>{setup.heading ?? setup.title}</h1>
      <Launcher
        launch={launch}
        expected={workspace && COMPILER_DOWNLOAD}
        problems={workspace?.compiler.analysis.value?.problems}
      >
        {controls.length > 0 && <Controls fields={controls} swept={options.swept} set={set} isCompact />}
      </Launcher>
      {columns.map((column) =>
        column === reader && shown?.origin === "live" ? null : (
          <Alerts key={column.name} document={column.document} name={column.name} isCompact />
        ),
      )}
      {latest ? (
        <Boundary>
          <Findings
            setup={setup}
            columns={columns}
            latest={latest}
            query={query}
            recorded={details?.native}
          />
        </Boundary>
      ) : (
        <VariantList variants={expectedVariants(setup, query)} />
      )}
      {[...setup.notes, ...settingsNotes(setup, columns, query, options)].map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}
    </Box>
  );
}
