// The chart's own chunk. Only the files that it gathers may import Observable Plot.
export { drawBars } from "./draw-bars";
export { drawChanges } from "./draw-changes";
export { drawLines } from "./draw-lines";
export { drawMachines } from "./draw-machines";
export { drawSamples } from "./draw-samples";
export { pictureOf } from "./picture";
