import { decompress } from "fzstd";

/** The parts are in Zstandard, which is a seventh smaller than gzip for them. Most browsers cannot unpack it themselves. */
export function unpack(part: Uint8Array): Uint8Array<ArrayBuffer> {
  return decompress(part) as Uint8Array<ArrayBuffer>;
}
