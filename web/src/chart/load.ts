import { assets } from "../assets";
import { lazyModule } from "../lazy";

export type ChartModule = typeof import("./plot");

export const chartModule = lazyModule<ChartModule>(assets.chart, "the chart");
