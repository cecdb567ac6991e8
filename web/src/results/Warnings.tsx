import type { JSX } from "preact";
import type { ResultDocument } from "../go-types.gen";

interface Subjects {
  ids: Set<string>;
  points: Set<number>;
}

/** Lists each failure and warning once, with the variants and the points of a sweep that it applies to. */
export function Warnings({ document }: { document: ResultDocument }): JSX.Element | null {
  const byMessage = new Map<string, Subjects>();
  const note = (message: string, point: number, id?: string): void => {
    const subjects = byMessage.get(message) ?? { ids: new Set(), points: new Set() };
    subjects.points.add(point);
    if (id !== undefined) subjects.ids.add(id);
    byMessage.set(message, subjects);
  };
  for (const [point, run] of document.runs.entries()) {
    for (const { message } of run.warnings) note(message, point);
    for (const { id, error, warnings } of run.variants) {
      if (error) note(`Failed: ${error}`, point, id);
      for (const { message } of warnings) note(message, point, id);
    }
  }
  if (byMessage.size === 0) return null;
  // Most default runs in a browser get this one, and nothing has gone wrong with them.
  const isRoutine =
    byMessage.size === 1 &&
    document.runs.some((run) => run.warnings.some(({ code }) => code === "one-runner"));
  return (
    <ul class={isRoutine ? "warnings routine muted" : "warnings"} aria-label="Warnings">
      {[...byMessage].map(([message, subjects]) => (
        <li key={message}>
          <strong>{nameSubjects(subjects, document)}:</strong> {message}
        </li>
      ))}
    </ul>
  );
}

function nameSubjects({ ids, points }: Subjects, { sweep }: ResultDocument): string {
  const variants = [...ids].join(", ");
  if (!sweep) return variants || "This run";
  // A benchmark's own name says which point it is at.
  if (sweep.labels) return variants || `At ${[...points].map((point) => sweep.labels?.[point]).join(", ")}`;
  const place = `${sweep.param}=${[...points].map((point) => sweep.values[point]).join(", ")}`;
  return variants ? `${variants}, at ${place}` : `At ${place}`;
}
