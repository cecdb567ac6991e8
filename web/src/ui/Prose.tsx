import type { JSX } from "preact";

/** A scenario's own text: a blank line starts a paragraph, and backticks mark code. `lead` is set in bold. */
export function Prose({ text, lead }: { text: string; lead?: string }): JSX.Element {
  return (
    <>
      {text.split("\n\n").map((paragraph, index) => (
        <p key={paragraph}>
          {lead && index === 0 && <strong>{lead} </strong>}
          {withCode(paragraph)}
        </p>
      ))}
    </>
  );
}

export function withCode(text: string): (JSX.Element | string)[] {
  return text
    .split("`")
    .map((part, at) => (at % 2 === 1 ? <code key={part + String(at)}>{part}</code> : part));
}
