import type { JSX } from "preact";
import type { DeclaredVariant } from "../../go-types.gen";

export function VariantList({ variants }: { variants: DeclaredVariant[] }): JSX.Element {
  return (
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
  );
}
