// Reads a link with no WebAssembly. Its twin is internal/format/link.
import { Inflate } from "fflate";
import printableDictionary from "../../../../internal/format/link/dictionary-1.txt";
import { LINK_ROUTE } from "../../site/route";
import { DAMAGED, FIGURE_MARK, LARGEST_BYTES, SAMPLES_MARK, TOO_LARGE, unpack } from "./unpack";

const FORMAT = 1;

/** Returns what a link holds, unchecked, or throws an error that says what is wrong with it. */
export function decodeLink(text: string): unknown {
  const [, found = ""] = text
    .replace(/%(?:25)*([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/[\s\p{Cf}<>\\]/gu, "")
    .split(`#${LINK_ROUTE}`);
  const format = Number(/^\d{1,9}/.exec(found)?.[0]);
  if (format > FORMAT) {
    throw new Error(
      `This is format ${format}, and this Benchpad reads format ${FORMAT}: it needs a newer Benchpad.`,
    );
  }
  const [, payload, checksum = ""] = /^\d{1,9}\.([^.]*)\.([0-9a-f]{8})/.exec(found) ?? [];
  if (payload === undefined) {
    throw new Error(
      "The link is cut short (chats often cut long links): ask for the full link, or for the file.",
    );
  }
  if (format !== FORMAT || !/^[\w-]*$/.test(payload) || crc32(payload) !== Number.parseInt(checksum, 16)) {
    throw new Error("The link has been changed (its checksum is wrong): ask for it again, or for the file.");
  }
  return unpack(inflate(payload));
}

function crc32(ascii: string): number {
  let crc = -1;
  for (let at = 0; at < ascii.length; at++) {
    crc ^= ascii.charCodeAt(at);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

/** A small piece at a time, so that the limit holds before memory is spent. */
function inflate(payload: string): Uint8Array {
  const PIECE = 1024;
  const parts: Uint8Array[] = [];
  let size = 0;
  const dictionary = printableDictionary.replaceAll("@", FIGURE_MARK).replaceAll("^", SAMPLES_MARK);
  const stream = new Inflate({ dictionary: new TextEncoder().encode(dictionary) }, (part) => {
    parts.push(part);
    size += part.length;
  });
  try {
    const compressed = Uint8Array.from(atob(payload.replace(/-/g, "+").replace(/_/g, "/")), (c) =>
      c.charCodeAt(0),
    );
    for (let at = 0; at < compressed.length && size <= LARGEST_BYTES; at += PIECE) {
      stream.push(compressed.subarray(at, at + PIECE), at + PIECE >= compressed.length);
    }
  } catch {
    throw new Error(DAMAGED);
  }
  if (size > LARGEST_BYTES) throw new Error(TOO_LARGE);
  const whole = new Uint8Array(size);
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}
