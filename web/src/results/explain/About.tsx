import type { JSX } from "preact";
import type { Scenario } from "../../go-types.gen";
import { Prose } from "../../ui/Prose";

export function About({ scenario: { text, credit } }: { scenario: Scenario }): JSX.Element {
  const parts = {
    "Why it comes out this way": text.why,
    "When it matters": text.when,
    "From .NET to Go": text.dotNet,
  };
  return (
    <div class="about">
      {Object.entries(parts).map(
        ([heading, body]) =>
          body && (
            <section key={heading}>
              <h2>{heading}</h2>
              <Prose text={body} />
            </section>
          ),
      )}
      {credit && <p class="muted">The question comes from {credit}.</p>}
    </div>
  );
}
