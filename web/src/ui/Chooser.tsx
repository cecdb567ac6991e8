import type { JSX } from "preact";

interface ChooserProps {
  label: string;
  options: string[];
  chosen: number;
  onChoose(index: number): void;
}

export function Chooser({ label, options, chosen, onChoose }: ChooserProps): JSX.Element {
  if (options.length < 2) return <span class="muted">{options[0]}</span>;
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => onChoose(currentTarget.selectedIndex)}
    >
      {options.map((option, at) => (
        <option key={at} value={at}>
          {option}
        </option>
      ))}
    </select>
  );
}
