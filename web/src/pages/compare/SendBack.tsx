import type { JSX } from "preact";
import type { FormatsRequest, ResultDocument } from "../../go-types.gen";
import { headlineOf } from "../../model/shown";
import { Sentence } from "../../results/Sentence";
import { scenarioOf } from "../../settings/declared";
import { LinkBack } from "../../share/Links";
import type { Query } from "../../site/route";

interface SendBackProps {
  own: ResultDocument;
  request: FormatsRequest;
  view: Query;
}

/** What the reader of a link sees first after a run. */
export function SendBack({ own, request, view }: SendBackProps): JSX.Element {
  return (
    <section class="panel share send-back" aria-label="On your machine">
      <h2>On your machine</h2>
      <p class="own-answer">
        <Sentence
          text={headlineOf(own, 0, "time") ?? "No variant could be measured."}
          scenario={scenarioOf(own)}
        />
      </p>
      <LinkBack request={request} view={view} />
    </section>
  );
}
