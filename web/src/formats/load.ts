import { assets } from "../site/assets";
import { lazyModule } from "../site/lazy";

export const linkModule = lazyModule<typeof import("./link/main")>(assets.link, "the link reader");
