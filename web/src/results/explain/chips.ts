import type { Mark, MarkKind } from "../../go-types.gen";

export interface Chip {
  text: string;
  className: string;
}

const COSTLY: MarkKind[] = ["escapes", "moved to heap"];

/** One for each kind of mark on a line. */
export function chipsOf(marks: Mark[]): Chip[] {
  return [...new Set(marks.map(({ kind }) => kind))].map((kind) => ({
    text: kind.startsWith("by ") ? `captured ${kind}` : kind,
    className: COSTLY.includes(kind) ? "chip costly" : "chip",
  }));
}
