import type { JSX } from "preact";
import type { ResultDocument } from "../go-types.gen";
import { alertsOf, failureOf, type Note, notesOf } from "../model/alerts";

interface AlertsProps {
  document: ResultDocument;
  /** Whose result it is, where there are several. */
  name?: string;
  /** Folds the warnings into one line. Failures always show. */
  isCompact?: boolean;
  /** Set if the reader has just run it, and so needs to see why a test failed. */
  isOwn?: boolean;
}

/** Failed tests, a partial run, failed rows and warnings. They stand before any figure. */
export function Alerts({ document, name, isCompact, isOwn }: AlertsProps): JSX.Element {
  const whose = name ? `${name}: ` : "";
  const notes = notesOf(document);
  const folded = isCompact ? notes.filter(({ isSerious }) => !isSerious) : [];
  return (
    <>
      {alertsOf(document).map((alert) =>
        failureOf(document, alert) ? (
          <div key={alert} class="notice problem" role="alert">
            <details class="failed-tests" open={!isCompact || isOwn}>
              <summary>{whose + alert}</summary>
              <pre class="printed">{failureOf(document, alert)}</pre>
            </details>
          </div>
        ) : (
          <p key={alert} class="notice">
            {whose + alert}
          </p>
        ),
      )}
      <NoteList notes={notes.filter((note) => !folded.includes(note))} whose={whose} />
      {folded.length > 0 && (
        <details class="folded-warnings">
          <summary>
            {whose}
            {folded.length === 1 ? "1 warning" : `${folded.length} warnings`}
          </summary>
          <NoteList notes={folded} whose="" />
        </details>
      )}
    </>
  );
}

const MOST_NOTES = 50;

function NoteList({ notes, whose }: { notes: Note[]; whose: string }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings">
      {notes.slice(0, MOST_NOTES).map(({ subject, message }) => (
        <li key={message}>
          <strong>{subject === "This run" && whose ? whose : `${whose}${subject}: `}</strong>
          {message}
        </li>
      ))}
      {notes.length > MOST_NOTES && <li>An export has {notes.length - MOST_NOTES} more.</li>}
    </ul>
  );
}
