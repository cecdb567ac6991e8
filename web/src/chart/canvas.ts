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
