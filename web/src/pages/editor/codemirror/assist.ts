import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { AssistAnswer, AssistQuestion } from "../../../go-types.gen";

export type Assistant = (
  question: Pick<AssistQuestion, "line" | "column" | "complete">,
) => Promise<AssistAnswer>;

const NAME = /[\p{L}\p{N}_]*$/u;

/** Go counts a column in bytes. */
function placeOf({ doc }: EditorState, offset: number): { line: number; column: number } {
  const { number, from } = doc.lineAt(offset);
  return { line: number, column: new TextEncoder().encode(doc.sliceString(from, offset)).length + 1 };
}

const isInText = (state: EditorState, offset: number): boolean =>
  /Comment|String|Rune|Number/.test(syntaxTree(state).resolveInner(offset, -1).name);

export function assistance(ask: Assistant): Extension {
  const complete = async ({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> => {
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const from = pos - (NAME.exec(before)?.[0].length ?? 0);
    // A list at every first letter would turn Enter after a short name into another name.
    const isWanted = explicit || state.sliceDoc(from - 1, from) === "." || pos - from >= 3;
    if (!isWanted || isInText(state, pos)) return null;
    const { completions = [] } = await ask({ ...placeOf(state, from), complete: true });
    const keywords = state.sliceDoc(from - 1, from) === "." || completions.length === 0 ? [] : KEYWORDS;
    return { from, options: [...completions, ...keywords], validFor: /^[\p{L}\p{N}_]*$/u };
  };
  const describe = hoverTooltip(async ({ state }, pos) => {
    const word = state.wordAt(pos);
    if (!word || isInText(state, word.to)) return null;
    const { signature } = await ask(placeOf(state, word.from));
    const dom = Object.assign(document.createElement("code"), {
      className: "signature",
      textContent: signature,
    });
    return signature ? { pos: word.from, end: word.to, above: true, create: () => ({ dom }) } : null;
  });
  return [autocompletion({ override: [complete], icons: false }), describe];
}

const KEYWORDS =
  "break case chan const continue default defer else for func import interface map range return select struct switch type var"
    .split(" ")
    .map((label) => ({ label, type: "keyword" }));
