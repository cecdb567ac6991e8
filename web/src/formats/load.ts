import { assets } from "../site/assets";
import { importModule } from "../site/fetch";

export const loadLinkReader = (): Promise<typeof import("./link/main")> =>
  importModule(assets.link, "the link reader");
