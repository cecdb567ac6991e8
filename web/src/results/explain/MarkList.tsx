import type { JSX } from "preact";
import type { Mark } from "../../go-types.gen";
import { withCode } from "../../ui/Prose";

export function MarkList({ marks }: { marks: Mark[] }): JSX.Element {
  return (
    <ul class="mark-list" aria-label="What the compiler did">
      {marks.map(({ explanation, reasons }) => (
        <li key={explanation}>
          {withCode(explanation)}
          <details>
            <summary>In the compiler's words</summary>
            <pre class="printed">{reasons.join("\n")}</pre>
          </details>
        </li>
      ))}
    </ul>
  );
}
