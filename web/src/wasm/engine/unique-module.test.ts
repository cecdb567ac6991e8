import { expect, test } from "vitest";
import { uniqueModule } from "./unique-module";

test("each copy is a valid module with bytes of its own", () => {
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  const [first, second] = [1, 2].map(() => {
    const [section] = WebAssembly.Module.customSections(
      new WebAssembly.Module(uniqueModule(empty)),
      "benchpad",
    );
    return new Uint8Array(section);
  });
  expect(first).toHaveLength(16);
  expect(first).not.toEqual(second);
});
