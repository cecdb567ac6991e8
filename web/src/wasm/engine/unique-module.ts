const SECTION_NAME = new TextEncoder().encode("benchpad");
const RANDOM_BYTES = 16;
const CUSTOM_SECTION = 0;

/**
 * Copies a module and appends a random custom section. Chromium shares compiled code between
 * workers that were given the same bytes, and one variant's profile would then shape another's code.
 */
export function uniqueModule(wasm: Uint8Array): ArrayBuffer {
  const body = [
    SECTION_NAME.length,
    ...SECTION_NAME,
    ...crypto.getRandomValues(new Uint8Array(RANDOM_BYTES)),
  ];
  const section = [CUSTOM_SECTION, body.length, ...body];
  const copy = new Uint8Array(wasm.length + section.length);
  copy.set(wasm);
  copy.set(section, wasm.length);
  return copy.buffer;
}
