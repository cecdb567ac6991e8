import type { JSX } from "preact";
import { editorHash } from "../../site/address";
import { scenarios } from "../../site/catalog";
import { scenarioHash } from "../../site/route";
import { Heading } from "../../ui/Heading";

export function Home(): JSX.Element {
  return (
    <>
      <Heading>Which way of writing this Go is faster?</Heading>
      <p class="lead">
        Pick a question, press Run, and real Go code, compiled to WebAssembly, answers it on your machine in
        seconds.
      </p>
      <ScenarioCards />
    </>
  );
}

export function NotFound({ cause }: { cause: string }): JSX.Element {
  return (
    <>
      <Heading title="Not found">Not found</Heading>
      <p class="lead" role="alert">
        {cause} The scenarios are: {scenarios.map(({ id }) => id).join(", ")}.
      </p>
      <ScenarioCards />
    </>
  );
}

function ScenarioCards(): JSX.Element {
  return (
    <>
      <ul class="cards">
        {scenarios.map(({ id, title, question, variants }) => (
          <li key={id}>
            <a href={scenarioHash(id)}>
              <h2>{title}</h2>
              <p>{question}</p>
              <span class="muted">
                <code>{id}</code> · {variants.length} variants
              </span>
            </a>
          </li>
        ))}
      </ul>
      <ul class="cards more">
        <li>
          <a href={editorHash.value}>
            <h2>Benchmark your own Go</h2>
            <p>
              Paste any <code>_test.go</code> file. The real compiler runs in the page, and tells you what it
              did with each line.
            </p>
          </a>
        </li>
        <li>
          <a href="article.html">
            <h2>A live demo in your article</h2>
            <p>
              Press Embed under any chart, and paste two tags. This example post on sealed types has two
              demos.
            </p>
          </a>
        </li>
      </ul>
    </>
  );
}
