// Reads a link with no WebAssembly. Its twin is internal/format/link.
import printableDictionary from "../../../../internal/format/link/dictionary-1.txt";
import { LINK_ROUTE } from "../../site/route";
import { DAMAGED, FIGURE_MARK, LARGEST_BYTES, SAMPLES_MARK, TOO_LARGE, unpack } from "./unpack";

const FORMAT = 1;
const PIECE = 1024;

/** Returns what a link holds, unchecked, or throws an error that says what is wrong with it. */
export async function decodeLink(text: string): Promise<unknown> {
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
  return unpack(await inflate(payload));
}

function crc32(ascii: string): number {
  let crc = -1;
  for (let at = 0; at < ascii.length; at++) {
    crc ^= ascii.charCodeAt(at);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

/** A browser's inflater takes no dictionary, so that goes first as a block of its own, and is then cut off. */
async function inflate(payload: string): Promise<Uint8Array> {
  const inflater = newInflater();
  const dictionary = new TextEncoder().encode(
    printableDictionary.replaceAll("@", FIGURE_MARK).replaceAll("^", SAMPLES_MARK),
  );
  const { length } = dictionary;
  let size = -length;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, next) {
      size += part.length;
      if (size > LARGEST_BYTES) next.error();
      else next.enqueue(part);
    },
  });
  try {
    const compressed = Uint8Array.from(atob(payload.replace(/-/g, "+").replace(/_/g, "/")), (c) =>
      c.charCodeAt(0),
    );
    const pieces = new ReadableStream({
      start(stream) {
        stream.enqueue(Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8, ...dictionary));
        // Small ones, so that the limit holds before memory is spent.
        for (let at = 0; at < compressed.length; at += PIECE)
          stream.enqueue(compressed.slice(at, at + PIECE));
        stream.close();
      },
    });
    const inflated = pieces.pipeThrough(inflater).pipeThrough(limit);
    return new Uint8Array(await new Response(inflated).arrayBuffer(), length);
  } catch {
    throw new Error(size > LARGEST_BYTES ? TOO_LARGE : DAMAGED);
  }
}

function newInflater(): DecompressionStream {
  try {
    return new DecompressionStream("deflate-raw");
  } catch {
    throw new Error("This browser is too old to read the link: use one from 2023 or later.");
  }
}
