import type { Profile, ResultDocument } from "../../go-types.gen";
import { formatBytes, formatCount } from "../../model/units";
import type { LineChip } from "../explain/chips";

/** What a profile has of one line. */
export interface LineCost {
  file: string;
  line: number;
  text?: string;
  share?: number;
  allocsPerOp?: number;
  bytesPerOp?: number;
}

/** In the order of the source. */
export function costsOf({ cpu = [], allocs = [] }: Profile): LineCost[] {
  const byPlace = new Map<string, LineCost>();
  for (const line of [...cpu, ...allocs]) {
    const place = `${line.file}:${line.line}`;
    byPlace.set(place, { ...byPlace.get(place), ...line });
  }
  return [...byPlace.values()].sort(
    (a, b) => Number(!a.file) - Number(!b.file) || a.file.localeCompare(b.file) || a.line - b.line,
  );
}

export const formatShare = (share: number): string => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

export const formatAllocs = (allocs: number, bytes: number): string =>
  `${formatCount(allocs)} alloc${allocs === 1 ? "" : "s"}, ${formatBytes(bytes)}`;

/** One for each line, from the row that costs most there. */
export function costChips(document: ResultDocument): LineChip[] {
  const byPlace = new Map<string, { id: string; cost: LineCost }[]>();
  for (const { id, profile } of document.runs.flatMap(({ variants }) => variants)) {
    for (const cost of profile ? costsOf(profile) : []) {
      const place = `${cost.file}:${cost.line}`;
      if (cost.allocsPerOp || (cost.share ?? 0) >= 0.02)
        byPlace.set(place, [...(byPlace.get(place) ?? []), { id, cost }]);
    }
  }
  return [...byPlace.values()].flatMap((rows) => {
    const [top] = rows.sort(
      ({ cost: a }, { cost: b }) =>
        (b.bytesPerOp ?? 0) - (a.bytesPerOp ?? 0) || (b.share ?? 0) - (a.share ?? 0),
    );
    if (!top) return [];
    const { file, line, share, allocsPerOp, bytesPerOp = 0 } = top.cost;
    const figures = [
      allocsPerOp && formatAllocs(allocsPerOp, bytesPerOp),
      share && `${formatShare(share)} of the time`,
    ].filter(Boolean);
    const text = figures.join(" · ") + (rows.length > 1 ? ` in ${top.id}` : "");
    return [{ file: fromTop(document.source?.package, file), line, text, className: "chip measured" }];
  });
}

/** A profile names a file from the benchmarks' folder. */
function fromTop(folder = "", file = ""): string {
  const parts = folder.split("/").filter((part) => part !== "" && part !== ".");
  for (const part of file.split("/")) part === ".." ? parts.pop() : parts.push(part);
  return parts.join("/");
}
