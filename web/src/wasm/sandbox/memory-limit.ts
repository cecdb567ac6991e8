const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const PAGE_BYTES = 65_536;
const HAS_MAXIMUM = 1;

function readNumber(bytes: Uint8Array, at: number): [value: number, next: number] {
  const byte = bytes[at] ?? 0;
  if (byte < 128) return [byte, at + 1];
  const [rest, next] = readNumber(bytes, at + 1);
  return [byte - 128 + 128 * rest, next];
}

function writeNumber(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...writeNumber(Math.floor(value / 128))];
}

/** Gives a Go module's memory a maximum. Go then runs out of memory with a trace, before the device does. */
export function limitMemory(wasm: Uint8Array, bytes: number): Uint8Array {
  for (let at = HEADER_BYTES; at < wasm.length; ) {
    const [size, body] = readNumber(wasm, at + 1);
    if (wasm[at] === MEMORY_SECTION) {
      // Its body is a count of one, the flags, and the least number of pages.
      const [least] = readNumber(wasm, body + 2);
      const most = Math.max(least, Math.floor(bytes / PAGE_BYTES));
      const limits = [1, HAS_MAXIMUM, ...writeNumber(least), ...writeNumber(most)];
      const section = [MEMORY_SECTION, limits.length, ...limits];
      const limited = new Uint8Array(wasm.length - (body + size - at) + section.length);
      limited.set(wasm.subarray(0, at));
      limited.set(section, at);
      limited.set(wasm.subarray(body + size), at + section.length);
      return limited;
    }
    at = body + size;
  }
  return wasm;
}
