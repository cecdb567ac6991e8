// embed.html: one demo, in an article's frame or on its own.
import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { messageOf } from "../../errors";
import { chartModule } from "../../results/chart/load";
import { Notice } from "../../ui/Notice";
import { attributesIn } from "./attributes";
import { Box } from "./Box";
import { firstColumn, lineRun } from "./columns";
import { Demo } from "./Demo";
import { isFramed, isHostDark, listen, showTheme } from "./host";
import { setUp } from "./setup";
import { Stage } from "./stage";

const isChosenDark = signal<boolean | undefined>(undefined);

/** All that the first view needs is fetched before any of it is drawn, so that nothing jumps. */
async function prepare(hash: string): Promise<JSX.Element> {
  try {
    const setup = await setUp(hash);
    const stage = new Stage(setup);
    isChosenDark.value = setup.isDark;
    document.title = setup.heading ?? setup.title;
    await stage.bench.details.tryLoad();
    const first = firstColumn(setup, stage.bench.details.value.value);
    if (first && lineRun(first)) await chartModule.tryLoad();
    return <Demo key={hash} setup={setup} stage={stage} />;
  } catch (error) {
    return (
      <Box key={hash}>
        <h1>This demo cannot be shown</h1>
        <Notice>{messageOf(error).slice(0, 500)}</Notice>
      </Box>
    );
  }
}

async function show(): Promise<void> {
  const { hash } = location;
  const view = await prepare(hash);
  if (hash !== location.hash) return;
  document.getElementById("unstarted")?.remove();
  render(view, document.getElementById("app") as HTMLElement);
}

const hostTheme = attributesIn(location.hash)["host-theme"];
isHostDark.value = hostTheme === undefined ? undefined : hostTheme === "dark";
listen((message) => {
  if (message.benchpad === "theme") isHostDark.value = message.isDark === true;
});
effect(() => showTheme(isChosenDark.value ?? isHostDark.value));
document.documentElement.classList.toggle("alone", !isFramed);
addEventListener("hashchange", show);
void show();
