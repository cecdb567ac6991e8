import type { ComponentChildren, JSX } from "preact";

interface NoticeProps {
  children: ComponentChildren;
  /** A question or a note is announced as a problem is, but is not coloured as one. */
  isNeutral?: boolean;
  /** What each button does, by its label. */
  actions?: Record<string, () => void>;
}

export function Notice({ children, isNeutral, actions = {} }: NoticeProps): JSX.Element {
  return (
    <p class={isNeutral ? "notice" : "notice problem"} role="alert">
      <span>{children}</span>
      {Object.entries(actions).map(([label, act]) => (
        <button key={label} type="button" onClick={act}>
          {label}
        </button>
      ))}
    </p>
  );
}
