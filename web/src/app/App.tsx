import type { JSX } from "preact";
import { ScenarioPage } from "../scenario/ScenarioPage";
import { route } from "./address";
import { scenarios } from "./catalog";
import { Home, NotFound } from "./Home";

export function App(): JSX.Element {
  return (
    <>
      <header class="masthead">
        <a href="#/">Benchpad</a>
      </header>
      <main>
        <Page />
      </main>
      <footer>
        Everything runs on your machine, and nothing is sent anywhere. Built with Go, under{" "}
        <a href="go-licence.txt">its licence</a>.
      </footer>
    </>
  );
}

function Page(): JSX.Element {
  const current = route.value;
  if (current.page === "home") return <Home />;
  if (current.page === "unknown") return <NotFound cause={`There is no page at “${current.path}”.`} />;
  const scenario = scenarios.find(({ id }) => id === current.id);
  if (!scenario) return <NotFound cause={`Unknown scenario “${current.id}”.`} />;
  return <ScenarioPage key={scenario.id} scenario={scenario} query={current.query} />;
}
