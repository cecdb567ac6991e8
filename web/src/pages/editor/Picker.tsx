import type { JSX } from "preact";

const SHOWN_OPEN = 24;

/** The functions in the source, each followed by the sub-benchmarks that the last run found or left out. */
export function choicesOf(functions: string[], known: string[]): string[] {
  const children = [...new Set(known)].sort(new Intl.Collator("en", { numeric: true }).compare);
  return functions.flatMap((name) => [name, ...children.filter((id) => id.startsWith(`${name}/`))]);
}

interface PickerProps {
  choices: string[];
  skipped: string[];
  onChange(skipped: string[]): void;
}

export function Picker({ choices, skipped, onChange }: PickerProps): JSX.Element | null {
  if (choices.length < 2) return null;
  const parentOf = (id: string): string => id.split("/")[0] ?? id;
  const isOff = (id: string): boolean => skipped.includes(id) || skipped.includes(parentOf(id));
  const toggle = (id: string, on: boolean): void => {
    const others = skipped.filter((other) => other !== id);
    onChange(on ? others : [...others, id]);
  };
  const choose = (ids: string[]) => (): void => onChange(ids);
  return (
    <details class="picker" open={choices.length <= SHOWN_OPEN}>
      <summary>Benchmarks to run{choices.some(isOff) && ": not all"}</summary>
      <div>
        {choices.map((id) => (
          <label key={id}>
            <input
              type="checkbox"
              checked={!isOff(id)}
              disabled={id !== parentOf(id) && isOff(parentOf(id))}
              onChange={({ currentTarget }) => toggle(id, currentTarget.checked)}
            />{" "}
            <code>{id}</code>
          </label>
        ))}
        <button type="button" class="link" onClick={choose([])}>
          All
        </button>
        <button type="button" class="link" onClick={choose(choices.filter((id) => id === parentOf(id)))}>
          None
        </button>
      </div>
    </details>
  );
}
