import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Details, Span } from "../../go-types.gen";
import { highlighted, MarkedSource } from "../../results/explain/MarkedSource";
import { declarationsOf } from "../../results/explain/Pane";
import { costChips } from "../../results/profile/chips";
import type { Values } from "../../settings/settings";
import { Scroller } from "../../ui/Scroller";
import type { Setup } from "./setup";

/** One variant's declarations, or one of the author's files. */
export function Code({
  setup,
  details,
  values,
}: {
  setup: Setup;
  details?: Details;
  values: Values;
}): JSX.Element | null {
  const { scenario, source, before } = setup;
  const isTest = (name: string): number => Number(name.endsWith("_test.go"));
  const texts = [
    ...(source?.files ?? []).filter(({ name, encoding }) => !encoding && !name.endsWith("go.sum")),
    ...(before?.files ?? []).map(({ name, text }) => ({ name: `${name} (before)`, text })),
  ];
  const files = texts.map(({ name }) => name).sort((a, b) => isTest(b) - isTest(a));
  const names = (source ? files : scenario?.variants.map(({ id }) => id)) ?? [];
  const [chosen, choose] = useState(names[0]);
  const declarations = scenario && !source ? declarationsOf(scenario, chosen, values) : [];
  // Kept, so that a run's progress does not pay for hundreds of spans.
  const listing = useMemo(() => {
    const text = texts.find(({ name }) => name === chosen)?.text;
    const newline: Span = { text: "\n" };
    const parts = declarations.map(
      (name) => details?.source[name]?.lines.flatMap((line) => [...line, newline]) ?? [],
    );
    const chips = setup.author ? costChips(setup.author).filter(({ file }) => file === chosen) : [];
    return (
      <Scroller key={chosen} label={`Code of ${chosen}`}>
        {text === undefined
          ? parts.map((spans, at) => <pre key={declarations[at]}>{spans.map(highlighted)}</pre>)
          : [<MarkedSource key="file" text={text} chips={chips} />]}
      </Scroller>
    );
  }, [chosen, details, declarations.join()]);
  if (names.length === 0) return null;
  return (
    <div class="code">
      <label>
        Code of{" "}
        <select value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {listing}
    </div>
  );
}
