import type { JSX } from "preact";

export function Tick({
  label,
  on,
  set,
}: {
  label: string;
  on: boolean;
  set(on: boolean): void;
}): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={on} onChange={({ currentTarget }) => set(currentTarget.checked)} />{" "}
      {label}
    </label>
  );
}
