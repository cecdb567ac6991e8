import * as Plot from "@observablehq/plot";
import type { Unit } from "../../model/units";
import { tickLabel, ticksOf } from "./axis";
import { type Bar, domainOf } from "./bars";
import { CHARACTER_WIDTH, fitName, render } from "./canvas";

export interface BarOptions {
  width: number;
  unit: Unit;
  logScale: boolean;
  /** What each row is, by its id. */
  summaries: Map<string, string>;
}

const BAR_HEIGHT = 18;
const AXIS_HEIGHT = 26;
const FIGURES_WIDTH = 276;
/** That width has room for a standing of this many characters. */
const USUAL_STANDING = 16;
const LETTER_WIDTH = 6.6;
const NARROWEST_BARS = 260;
const PIXELS_PER_TICK = 85;
const NOTE_HEIGHT = 14;
const NOTE_LETTER_WIDTH = 6.2;

interface Layout {
  rowHeight: number;
  marginLeft: number;
  marginRight: number;
  /** How far a bar sits below the middle of its row. */
  barShift: number;
  noteShift: number;
  labels: Plot.Markish[];
}

export function drawBars(bars: Bar[], { width, unit, logScale, summaries }: BarOptions): Element {
  const namesWidth = Math.max(...bars.map(({ id }) => id.length)) * CHARACTER_WIDTH + 14;
  const longest = Math.max(USUAL_STANDING, ...bars.map(({ standing }) => standing.length));
  const figuresWidth = FIGURES_WIDTH + (longest - USUAL_STANDING) * LETTER_WIDTH;
  const isWide = width - namesWidth - figuresWidth >= NARROWEST_BARS;
  const notes = bars.map(({ id }) => wrap(summaries.get(id) ?? "", width / NOTE_LETTER_WIDTH));
  const notesHeight = NOTE_HEIGHT * Math.max(0, ...notes.map(({ length }) => length));
  const layout = isWide
    ? labelsBeside(bars, namesWidth, figuresWidth, notesHeight)
    : labelsAbove(bars, width, notesHeight);
  const { rowHeight, marginLeft, marginRight, barShift: dy } = layout;
  const domain = domainOf(bars, logScale);
  const [start, end] = domain;
  const ticks = ticksOf(domain, logScale, (width - marginLeft - marginRight) / PIXELS_PER_TICK, unit);
  const inset = (rowHeight - BAR_HEIGHT) / 2;

  const samples = bars.flatMap(({ id, samples }) => samples.map((value, round) => ({ id, value, round })));
  // Fainter when there are many, or they would bury the interval.
  const dotOpacity = Math.min(0.4, (12 * bars.length) / Math.max(1, samples.length));
  const intervals = bars.filter(({ low }) => low !== undefined);
  const measured = bars.filter(({ value }) => value !== undefined);
  const position = ({ value = 0 }: Bar): number => Math.max(start, value);
  const fill = ({ colour }: Bar): string => `var(--bar-${colour})`;
  return render({
    width,
    height: bars.length * rowHeight + AXIS_HEIGHT,
    marginTop: 0,
    marginBottom: AXIS_HEIGHT,
    marginLeft,
    marginRight,
    x: { type: logScale ? "log" : "linear", domain, clamp: true, axis: null },
    y: { type: "band", domain: bars.map(({ id }) => id), padding: 0, axis: null },
    marks: [
      Plot.gridX(ticks, { strokeOpacity: isWide && !notesHeight ? 0.12 : 0 }),
      bars.some(({ value }) => value)
        ? [axis(ticks.slice(0, 1), unit, "start"), axis(ticks.slice(1), unit, "middle")]
        : null,
      // On a log scale a bar's length would mean nothing.
      logScale
        ? [
            Plot.ruleY(bars, { y: "id", x1: start, x2: end, strokeOpacity: 0.12, dy }),
            Plot.dot(measured, { className: "dots", y: "id", x: position, r: 7, fill, dy }),
          ]
        : Plot.barX(measured, {
            ...{ className: "bars", y: "id", x1: start, x2: position, fill },
            ...{ insetTop: inset, insetBottom: inset, r: 2, dy },
          }),
      // Three lanes keep the dots from hiding each other.
      [-5, 0, 5].map((lane, index) =>
        Plot.dot(
          samples.filter(({ round }) => round % 3 === index),
          { y: "id", x: "value", r: 1.6, fill: "currentColor", fillOpacity: dotOpacity, dy: dy + lane },
        ),
      ),
      // A sample beyond the axis is pinned to its end, and pointed out.
      Plot.text(
        bars.filter(({ samples }) => samples.some((value) => value > end)),
        { y: "id", x: end, text: () => "›", dx: 6, dy },
      ),
      Plot.ruleY(intervals, { y: "id", x1: "low", x2: "high", strokeWidth: 1.5, marker: "tick", dy }),
      ...layout.labels,
      label(bars, {
        text: notes.map((lines) => lines.join("\n")),
        ...{ className: "asides", frameAnchor: "left", lineAnchor: "top", lineHeight: 1.15 },
        ...{ dx: -marginLeft, dy: layout.noteShift },
      }),
    ],
  });
}

/** Keeps to two lines. */
function wrap(text: string, letters: number): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${Math.max(9, Math.floor(letters) - 2)}}(?=\\s|$)`, "g")) ?? [];
  return lines.slice(0, 2).map((line, at) => (at === 1 && lines.length > 2 ? `${line}…` : line));
}

function axis(ticks: number[], unit: Unit, textAnchor: "start" | "middle"): Plot.Markish {
  // Not tickFormat, whose labels a log scale thins out.
  return Plot.axisX(ticks, { text: (tick) => tickLabel(tick, unit), tickSize: 4, textAnchor });
}

function label(bars: Bar[], options: Plot.TextOptions): Plot.Markish {
  return Plot.text(bars, { y: "id", textAnchor: "start", ...options });
}

function labelsBeside(bars: Bar[], namesWidth: number, figuresWidth: number, notesHeight: number): Layout {
  const dy = -notesHeight / 2;
  const figure = (text: keyof Bar, dx: number, options: Plot.TextOptions = {}): Plot.Markish =>
    label(bars, { text, frameAnchor: "right", dx, dy, ...options });
  return {
    rowHeight: Math.max(32, 25 + notesHeight),
    marginLeft: namesWidth,
    marginRight: figuresWidth,
    barShift: dy,
    noteShift: dy + 11,
    labels: [
      label(bars, { text: "id", className: "names", frameAnchor: "left", dx: -namesWidth, dy }),
      figure("figure", 72, { textAnchor: "end", className: "times" }),
      figure("standing", 86),
      figure("aside", figuresWidth, { textAnchor: "end", className: "asides" }),
    ],
  };
}

function labelsAbove(bars: Bar[], width: number, notesHeight: number): Layout {
  const up = -notesHeight / 2;
  const left = { frameAnchor: "left" } as const;
  const right = { frameAnchor: "right", textAnchor: "end", dx: 14 } as const;
  return {
    rowHeight: 64 + notesHeight + (notesHeight && 6),
    marginLeft: 0,
    marginRight: 14,
    barShift: 17 + up,
    noteShift: up + 29,
    labels: [
      label(bars, {
        ...left,
        text: ({ id }: Bar) => fitName(id, width - 80),
        className: "names",
        dy: up - 19,
      }),
      label(bars, { ...right, text: "figure", className: "times", dy: up - 19 }),
      label(bars, { ...left, text: "standing", dy: up - 3 }),
      // The table has it too, so it gives way.
      label(
        bars.filter(({ standing, aside }) => (standing + aside).length * LETTER_WIDTH < width),
        { ...right, text: "aside", className: "asides", dy: up - 3 },
      ),
    ],
  };
}
