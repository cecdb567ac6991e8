import { expect, test } from "vitest";
import { spansOf } from "./highlight";

test("colouring keeps every character, and finds no code in a string or a comment", () => {
  const text = 'for x1 := "// \\" if" + `a\nfunc` /* "go */ 0x1f // end\n"unclosed';
  const spans = spansOf(text);
  expect(spans.map((span) => span.text).join("")).toBe(text);
  expect(spans.flatMap(({ kind, text }) => (kind ? [`${kind} ${text}`] : []))).toEqual([
    "keyword for",
    'literal "// \\" if"',
    "literal `a\nfunc`",
    'comment /* "go */',
    "literal 0x1f",
    "comment // end",
    'literal "unclosed',
  ]);
});
