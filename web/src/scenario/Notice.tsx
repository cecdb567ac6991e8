import type { ComponentChildren, JSX } from "preact";

interface NoticeProps {
  children: ComponentChildren;
  /** A question is announced as a problem is, but is not coloured as one. */
  isQuestion?: boolean;
  /** What each button does, by its label. */
  actions?: Record<string, () => void>;
}

export function Notice({ children, isQuestion, actions = {} }: NoticeProps): JSX.Element {
  return (
    <p class={isQuestion ? "notice" : "notice problem"} role="alert">
      <span>{children}</span>
      {Object.entries(actions).map(([label, act]) => (
        <button key={label} type="button" onClick={act}>
          {label}
        </button>
      ))}
    </p>
  );
}
