import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Chip, LineChip } from "../../../results/explain/chips";

class Chips extends WidgetType {
  constructor(private readonly chips: Chip[]) {
    super();
  }

  override toDOM(): HTMLElement {
    const row = document.createElement("span");
    // The list under the editor says the same, to a screen reader too.
    row.ariaHidden = "true";
    for (const { text, className } of this.chips) {
      row.append(Object.assign(document.createElement("span"), { textContent: text, className }));
    }
    return row;
  }

  /** A click puts the cursor on the line, which brings up its explanation. */
  override ignoreEvent(): boolean {
    return false;
  }
}

export const showMarks = StateEffect.define<LineChip[]>();

export const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, state: { doc } }) {
    const marks = effects.find((effect) => effect.is(showMarks))?.value as LineChip[] | undefined;
    if (!marks) return shown.map(changes);
    const byLine = new Map<number, Chip[]>();
    for (const mark of marks) byLine.set(mark.line, [...(byLine.get(mark.line) ?? []), mark]);
    const widgets = [...byLine]
      .filter(([line]) => line >= 1 && line <= doc.lines)
      .map(([line, marks]) =>
        Decoration.widget({ widget: new Chips(marks), side: 1 }).range(doc.line(line).to),
      );
    return Decoration.set(widgets, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
