import type { Span } from "../../go-types.gen";

const KEYWORDS =
  "break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import|interface|map|" +
  "package|range|return|select|struct|switch|type|var";
const KINDS = {
  comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/.source,
  literal: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`?|\b\d[\w.]*/.source,
  keyword: `\\b(?:${KEYWORDS})\\b`,
};
const TOKEN = new RegExp(
  Object.values(KINDS)
    .map((pattern) => `(${pattern})`)
    .join("|"),
  "g",
);

/** Colours an author's file. Go's own scanner does that for the scenarios, but a demo may fetch no wasm before Run. */
export function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(KINDS).find((_, at) => match[at + 1] !== undefined);
    spans.push({ text: text.slice(done, match.index) }, { text: match[0], kind });
    done = match.index + match[0].length;
  }
  return [...spans, { text: text.slice(done) }];
}
