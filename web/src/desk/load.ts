import { assets } from "../assets";
import { lazyModule } from "../lazy";

export const linkModule = lazyModule<typeof import("./link/main")>(assets.link, "the link reader");
