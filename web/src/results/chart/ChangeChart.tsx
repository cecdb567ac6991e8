import type { JSX } from "preact";
import { fileStem } from "../../formats/save";
import type { ResultDocument } from "../../go-types.gen";
import { alertLinesOf } from "../../model/alerts";
import { changedRows, changesAnswer, worstFirst } from "../../model/changes";
import { describePlace, describeSubject, nameMachine } from "../../model/describe";
import { MOST_ROWS } from "../../model/drawable";
import { Figure } from "./Figure";
import type { Picture } from "./picture";

interface ChangeChartProps {
  document: ResultDocument;
  /** The rows then keep their places. */
  isLive?: boolean;
  isInDemo?: boolean;
}

export function ChangeChart({ document, isLive = false, isInDemo }: ChangeChartProps): JSX.Element | null {
  const [run] = document.runs;
  if (!run) return null;
  const rows = changedRows(document);
  const answer = changesAnswer(document);
  const picture = (): Picture => ({
    name: fileStem([document]),
    alerts: alertLinesOf(document),
    headline: answer,
    notes: [describeSubject(document), nameMachine(run.machine)],
  });
  return (
    <Figure
      label="the change in each benchmark's time"
      caption={`Change in time per operation, ${describePlace(run.machine)}; left of zero is faster. A line is the 95% interval, and the shaded band is too small a change to count.`}
      alternative={isInDemo ? answer : undefined}
      picture={isLive || isInDemo ? undefined : picture}
      draw={(plot, width) =>
        plot.drawChanges(
          (isLive ? rows : worstFirst(rows)).slice(0, MOST_ROWS),
          run.noiseBand ?? 0,
          isLive,
          width,
        )
      }
      inputs={[document]}
    />
  );
}
