import type { LineMark, MarkKind } from "../../go-types.gen";

export interface Chip {
  text: string;
  className: string;
}

export interface LineChip extends Chip {
  file: string;
  line: number;
}

const COSTLY: string[] = ["escapes", "moved to heap"] satisfies MarkKind[];

/** One for each kind of mark on a line. */
export function chipsOf(marks: LineMark[]): Chip[] {
  return [...new Set(marks.map(({ kind }) => kind))].map((kind) => ({
    text: kind.startsWith("by ") ? `captured ${kind}` : kind,
    className: COSTLY.includes(kind) ? "chip costly" : "chip",
  }));
}

export function markChips(marks: LineMark[]): LineChip[] {
  const byPlace = new Map(marks.map((mark) => [`${mark.file}:${mark.line}:${mark.kind}`, mark]));
  return [...byPlace.values()].flatMap((mark) =>
    chipsOf([mark]).map((chip) => ({ ...chip, file: mark.file, line: mark.line })),
  );
}
