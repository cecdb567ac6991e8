import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { DeclaredVariant, Excerpt, Scenario, Span } from "../go-types.gen";
import type { Values } from "../scenario/settings";

interface SourceProps {
  scenario: Scenario;
  excerpts?: Record<string, Excerpt>;
  values: Values;
}

export function Source(props: SourceProps): JSX.Element {
  const { variants } = props.scenario;
  return (
    <section class="source" aria-labelledby="source">
      <h2 id="source">The variants</h2>
      <dl class="terms">
        {variants.map(({ id, summary }) => (
          <div key={id}>
            <dt>
              <code>{id}</code>
            </dt>
            <dd>{summary}</dd>
          </div>
        ))}
      </dl>
      {variants.some(({ source }) => source) && (
        <div class="panes">
          <Pane {...props} label="Source of" first={variants[0]} />
          <Pane {...props} label="Compared with" first={variants[variants.length - 1]} />
        </div>
      )}
    </section>
  );
}

function Pane(props: SourceProps & { label: string; first?: DeclaredVariant }): JSX.Element {
  const { scenario, excerpts = {}, values, label, first } = props;
  const [chosen, choose] = useState(first?.id);
  const names = scenario.variants.find(({ id }) => id === chosen)?.source ?? [];
  const id = label.toLowerCase().replace(" ", "-");
  return (
    <div class="pane">
      <div class="pane-head">
        <label for={id}>{label}</label>
        <select id={id} value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {scenario.variants.map((variant) => (
            <option key={variant.id}>{variant.id}</option>
          ))}
        </select>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <section key={chosen} class="listing" tabIndex={0} aria-label={`${label} ${chosen}: code`}>
        {names.map((name) => {
          const excerpt = excerpts[name.replace(/\{(.+?)\}/g, (_, param) => values[param] ?? "")];
          return excerpt && <Listing key={name} excerpt={excerpt} />;
        })}
      </section>
    </div>
  );
}

function Listing({ excerpt }: { excerpt: Excerpt }): JSX.Element {
  // Kept, so that a run's progress does not pay for hundreds of spans.
  const code = useMemo(
    () => <code>{excerpt.lines.map((spans) => [spans.map(highlighted), "\n"])}</code>,
    [excerpt],
  );
  return (
    <>
      <p class="muted">
        {excerpt.file}:{excerpt.line}
      </p>
      <pre>{code}</pre>
    </>
  );
}

function highlighted({ text, kind }: Span): JSX.Element | string {
  return kind ? <span class={kind}>{text}</span> : text;
}
