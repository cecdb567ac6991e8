import * as Plot from "@observablehq/plot";
import type { SweepResult } from "../../go-types.gen";
import { formatCount, type Unit } from "../../model/units";
import { areNumbers } from "../../settings/sweep";
import { domainUpTo, spreadOut, tickLabel, ticksOf } from "./axis";
import { CHARACTER_WIDTH, fitName, render } from "./canvas";
import { axisNumbersOf, type Line, liftsOf, type Point, placesOf, withGaps } from "./lines";
import { colourOf, symbolOf } from "./symbols";

export interface LineOptions {
  width: number;
  unit: Unit;
  logScale: boolean;
  logAxis: boolean;
  plotHeight?: number;
}

const PLOT_HEIGHT = 300;
const MARGIN_TOP = 12;
const AXIS_HEIGHT = 44;
const KEY_HEIGHT = 19;
const NARROWEST_LINES = 380;
const DIGIT_WIDTH = 7.2;
/** A dashed line lets an equal one beneath it show. */
const DASHES = ["none", "9 5", "2 4"];

export function drawLines(lines: Line[], sweep: SweepResult, options: LineOptions): Element {
  const { width, unit, plotHeight = PLOT_HEIGHT } = options;
  const { y, ticks, labels } = heightScale(lines, options);
  const marginLeft = Math.max(3, ...labels.map(({ length }) => length)) * DIGIT_WIDTH + 12;
  const keyWidth = Math.max(...lines.map(({ id }) => id.length)) * CHARACTER_WIDTH + 34;
  const isWide = width - marginLeft - keyWidth >= NARROWEST_LINES && lines.length * KEY_HEIGHT <= plotHeight;
  const marginRight = isWide ? keyWidth : 8;
  const plotWidth = width - marginLeft - marginRight;
  const columns = Math.max(1, Math.floor(width / keyWidth));
  const marginBottom = AXIS_HEIGHT + (isWide ? 0 : Math.ceil(lines.length / columns) * KEY_HEIGHT + 8);

  const places = placesOf(axisNumbersOf(sweep), options.logAxis);
  const x = ({ at }: Point): number | undefined => places[at];
  const pixels = Plot.scale({ y: { ...y, range: [plotHeight, 0] } });
  const lifts = liftsOf(lines, (value) => pixels.apply(value));
  const ends = lines.map(({ points }) => pixels.apply(points[points.length - 1]?.value ?? ticks[0]));
  const keys = spreadOut(ends, KEY_HEIGHT, [0, plotHeight]).map((dy, index) =>
    isWide
      ? { dx: plotWidth + 16, dy }
      : {
          dx: 6 - marginLeft + (index % columns) * keyWidth,
          dy: plotHeight + AXIS_HEIGHT + 14 + Math.floor(index / columns) * KEY_HEIGHT,
        },
  );

  return render({
    width,
    height: MARGIN_TOP + plotHeight + marginBottom,
    marginTop: MARGIN_TOP,
    marginLeft,
    marginRight,
    marginBottom,
    x: { domain: [0, 1], insetLeft: 16, insetRight: isWide ? 16 : 30, axis: null },
    y: { ...y, axis: null },
    marks: [
      Plot.gridY(ticks, { strokeOpacity: 0.12 }),
      Plot.axisY(ticks, { text: (tick) => tickLabel(tick, unit), tickSize: 0, label: null }),
      valueAxis(sweep, places, plotWidth),
      lines.map(({ points }, index) => {
        const bounded = points.filter(({ low }) => low !== undefined);
        const [stroke, dy = 0] = [colourOf(index), lifts[index]];
        return [
          Plot.areaY(withGaps(bounded), { x, y1: "low", y2: "high", fill: stroke, fillOpacity: 0.14 }),
          Plot.ruleX(bounded, { x, y1: "low", y2: "high", stroke }),
          Plot.line(withGaps(points), {
            className: "lines",
            x,
            y: "value",
            stroke,
            dy,
            strokeWidth: 1.8,
            strokeDasharray: DASHES[index % DASHES.length],
          }),
          Plot.dot(points, { className: "points", x, y: "value", dy, dx: -2 * dy, ...symbolOf(index) }),
        ];
      }),
      lines.map(({ id }, index) => {
        const place = { frameAnchor: "top-left", dx: 0, ...keys[index] } as const;
        return [
          Plot.dot([id], { ...place, ...symbolOf(index) }),
          Plot.text([fitName(id, width - 20)], {
            ...place,
            dx: place.dx + 10,
            className: "names",
            lineAnchor: "middle",
          }),
        ];
      }),
    ],
  });
}

interface HeightScale {
  y: Plot.ScaleOptions;
  ticks: number[];
  labels: string[];
}

function heightScale(lines: Line[], { logScale, unit }: LineOptions): HeightScale {
  const points = lines.flatMap(({ points }) => points);
  const values = points.map(({ value }) => value);
  const highest = Math.max(0, ...values);
  // A wild interval may not squash the lines.
  const end = Math.min(highest * 1.25, Math.max(highest, ...points.map(({ high = 0 }) => high))) * 1.04;
  const domain = domainUpTo(end, values, logScale);
  let ticks = ticksOf(domain, logScale, 6, unit);
  let y: Plot.ScaleOptions = { type: logScale ? "log" : "linear", domain, clamp: true };
  if (logScale && values.includes(0)) {
    // A log scale has no place for 0, so this one turns linear just above it.
    y = { type: "symlog", constant: domain[0] / 4, domain: [0, domain[1]], clamp: true };
    ticks = [0, ...ticks];
  }
  if (points.length === 0) ticks = ticks.slice(0, 1);
  return { y, ticks, labels: ticks.map((tick) => tickLabel(tick, unit)) };
}

/** Every value has a tick, and a label if there is room for it. */
function valueAxis({ param, values }: SweepResult, places: number[], plotWidth: number): Plot.Markish {
  const labels = areNumbers(values) ? values.map((value) => formatCount(Number(value))) : values;
  let freeBefore = Infinity;
  const fitting = new Map<number, string>();
  for (const [index, place] of [...places.entries()].reverse()) {
    const label = labels[index] ?? "";
    const [middle, half] = [place * (plotWidth - 46), (label.length * DIGIT_WIDTH) / 2];
    if (middle + half > freeBefore) continue;
    fitting.set(place, label);
    freeBefore = middle - half - 6;
  }
  return [
    Plot.axisX(places, { text: (place) => fitting.get(place) ?? "", tickSize: 4, label: null }),
    Plot.text([param], { frameAnchor: "bottom", dy: AXIS_HEIGHT - 4, className: "names" }),
  ];
}
