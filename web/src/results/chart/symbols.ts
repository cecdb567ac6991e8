import type { DotOptions } from "@observablehq/plot";

/** Colours and symbols repeat at different lengths, so no two of 56 lines share both. */
const COLOURS = 8;
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;

export const colourOf = (index: number): string => `var(--line-${index % COLOURS})`;
export const symbolOf = (index: number): DotOptions => ({
  symbol: SYMBOLS[index % SYMBOLS.length],
  fill: colourOf(index),
  r: 3.5,
});
