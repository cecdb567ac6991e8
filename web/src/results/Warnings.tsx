import type { JSX } from "preact";
import type { Run } from "../go-types.gen";

/** Lists each failure and warning once, with the variants that it applies to. */
export function Warnings({ run }: { run: Run }): JSX.Element | null {
  const variantsByMessage = new Map<string, string[]>(run.warnings.map(({ message }) => [message, []]));
  for (const { id, error, warnings } of run.variants) {
    for (const message of error ? [`Failed: ${error}`] : warnings.map(({ message }) => message)) {
      variantsByMessage.set(message, [...(variantsByMessage.get(message) ?? []), id]);
    }
  }
  if (variantsByMessage.size === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings">
      {[...variantsByMessage].map(([message, ids]) => (
        <li key={message}>
          <strong>{ids.length > 0 ? ids.join(", ") : "This run"}:</strong> {message}
        </li>
      ))}
    </ul>
  );
}
