import * as Plot from "@observablehq/plot";
import type { Variant } from "../../go-types.gen";
import { formatPercent } from "../../model/units";
import { CHARACTER_WIDTH, fitName, render } from "./canvas";

const AXIS_HEIGHT = 30;
const ROW_HEIGHT = 30;
const NAME_HEIGHT = 18;
const LABEL_WIDTH = 168;
/** So that a chart with no change does not magnify its noise. */
const LEAST_REACH = 1.12;
const ROUND_RATIOS = [
  0.001, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 1.05, 1.1, 1.25, 1.5, 2, 4, 11, 101, 1001,
];

/** A row for each benchmark, with its change and interval around zero. On the log scale, half and double lie equally far. */
export function drawChanges(rows: Variant[], noiseBand: number, isLive: boolean, width: number): Element {
  const marks = rows.flatMap(({ id, change }) => (change ? [{ id, ...change }] : []));
  const ends = marks.flatMap(({ ratio, ratioLow = ratio, ratioHigh = ratio }) => [ratioLow, ratioHigh]);
  const domain = [
    Math.min(1 / LEAST_REACH, ...ends.map((end) => end / 1.03)),
    Math.max(LEAST_REACH, ...ends.map((end) => end * 1.03)),
  ];

  const namesWidth = Math.max(0, ...rows.map(({ id }) => id.length)) * CHARACTER_WIDTH + 14;
  const isWide = namesWidth + LABEL_WIDTH <= width * 0.55;
  const [marginLeft, marginRight] = isWide ? [namesWidth, LABEL_WIDTH] : [20, 20];
  const rowHeight = ROW_HEIGHT + (isWide ? 0 : NAME_HEIGHT);
  const [dy, textDy] = isWide ? [0, 0] : [NAME_HEIGHT / 2, 12 - rowHeight / 2];
  const ticks = ticksIn(domain, width - marginLeft - marginRight);
  const colour = ({ verdict }: { verdict: string }): string =>
    ({ faster: "var(--line-0)", slower: "var(--line-1)" })[verdict] ?? "var(--line-7)";
  const label = ({ change, outcome = "not compared" }: Variant): string =>
    change
      ? `${formatPercent(change.ratio)} ${change.verdict}`
      : isLive && outcome === "not compared"
        ? ""
        : outcome;
  // Over the plot, a halo keeps the rules from crossing the text.
  const halo = isWide ? {} : { fill: "currentColor", stroke: "var(--panel)", strokeWidth: 3 };
  return render({
    width,
    height: rows.length * rowHeight + AXIS_HEIGHT,
    ...{ marginTop: 0, marginBottom: AXIS_HEIGHT, marginLeft, marginRight },
    x: { type: "log", domain, axis: null },
    y: { type: "band", domain: rows.map(({ id }) => id), padding: 0, axis: null },
    marks: [
      Plot.barX(rows, {
        y: "id",
        x1: 1 / (1 + noiseBand),
        x2: 1 + noiseBand,
        fill: "currentColor",
        fillOpacity: 0.06,
      }),
      Plot.gridX(ticks, { strokeOpacity: 0.12 }),
      Plot.axisX(ticks, {
        text: (tick) => formatPercent(tick).replace(".0%", "%").replace("+0%", "0"),
        tickSize: 4,
        label: null,
      }),
      Plot.ruleX([1], { strokeOpacity: 0.5 }),
      Plot.text(rows, {
        ...{ y: "id", className: "names", frameAnchor: "left", dx: -marginLeft, dy: textDy, ...halo },
        text: (row: Variant) =>
          fitName(row.id, isWide ? width : width - 10 - label(row).length * CHARACTER_WIDTH),
      }),
      Plot.text(rows, {
        y: "id",
        text: label,
        className: "times",
        frameAnchor: "right",
        dx: marginRight,
        dy: textDy,
        ...halo,
      }),
      Plot.ruleY(
        marks.filter(({ ratioLow }) => ratioLow),
        { className: "lines", y: "id", x1: "ratioLow", x2: "ratioHigh", stroke: colour, strokeWidth: 3, dy },
      ),
      Plot.dot(marks, {
        className: "points",
        y: "id",
        x: "ratio",
        r: 5,
        fill: colour,
        stroke: "var(--panel)",
        dy,
      }),
    ],
  });
}

/** Zero, and outwards from it each round change that has room for its label. */
function ticksIn([start = 1, end = 1]: number[], width: number): number[] {
  const leastGap = (52 / width) * Math.log(end / start);
  const ticks = [1];
  const distance = (ratio: number): number => Math.abs(Math.log(ratio));
  for (const ratio of [...ROUND_RATIOS].sort((a, b) => distance(a) - distance(b))) {
    if (ratio >= start && ratio <= end && ticks.every((tick) => distance(ratio / tick) >= leastGap))
      ticks.push(ratio);
  }
  return ticks;
}
