import * as Plot from "@observablehq/plot";

/** The width of one character of a variant's name. */
export const CHARACTER_WIDTH = 7.9;

export function render(options: Plot.PlotOptions): Element {
  const chart = Plot.plot({ color: { type: "identity" }, ...options });
  // The page's style sheet styles the chart.
  chart.querySelector("style")?.remove();
  chart.setAttribute("aria-hidden", "true");
  return chart;
}

/** Cuts the middle out of a name that would not fit in this width. */
export function fitName(name: string, width: number): string {
  const half = Math.floor((width / CHARACTER_WIDTH - 1) / 2);
  return name.length <= 2 * half + 1 ? name : `${name.slice(0, half)}…${name.slice(-half)}`;
}
