import { assets } from "../../site/assets";
import { lazyModule } from "../../site/lazy";

export type ChartModule = typeof import("./plot");

export const chartModule = lazyModule<ChartModule>(assets.chart, "the chart");
