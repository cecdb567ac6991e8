import type { JSX } from "preact";
import type { ResultDocument, Suite } from "../go-types.gen";

export function TestsPassed({ suite }: { suite?: Suite }): JSX.Element | null {
  return suite?.tests && !suite.testFailure ? (
    <p class="muted">{suite.tests === 1 ? "The test" : `All ${suite.tests} tests`} passed.</p>
  ) : null;
}

export function Output({
  suite,
  document,
}: {
  suite?: Suite;
  document?: ResultDocument;
}): JSX.Element | null {
  const variants = document?.runs.flatMap((run) => run.variants) ?? [];
  const parts = [
    { id: "In the tests, and the first call of each benchmark", output: suite?.output },
    ...variants,
  ];
  const printed = parts.filter(
    ({ output }, at) => output && parts.findIndex((part) => part.output === output) === at,
  );
  if (printed.length === 0) return null;
  return (
    <section class="output" aria-labelledby="output">
      <h2 id="output">What the code printed</h2>
      {printed.map(({ id, output }) => (
        <div key={id + output}>
          <h3>{id}</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
          <pre class="printed" tabIndex={0}>
            {output}
          </pre>
        </div>
      ))}
    </section>
  );
}
