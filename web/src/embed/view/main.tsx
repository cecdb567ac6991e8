// embed.html: one demo, in an article's frame or on its own.
import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { messageOf } from "../../errors";
import { Notice } from "../../ui/Notice";
import { attributesIn } from "./attributes";
import { Box } from "./Box";
import { Demo } from "./Demo";
import { hostLook, isFramed, isHostDark, listen, showLook, showTheme } from "./host";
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

const { "host-theme": hostTheme, "host-look": look = "{}" } = attributesIn(location.hash);
isHostDark.value = hostTheme === undefined ? undefined : hostTheme === "dark";
try {
  hostLook.value = { ...JSON.parse(look) };
} catch {
  // Only an address that was edited by hand has a wrong one.
}
listen((message) => {
  if (message.benchpad !== "theme") return;
  isHostDark.value = message.isDark === true;
  hostLook.value = message.look ?? {};
});
effect(() => {
  const isDark = isChosenDark.value ?? isHostDark.value;
  showTheme(isDark);
  // The article's colours are for its own theme.
  showLook(isDark === isHostDark.value ? hostLook.value : { font: hostLook.value.font });
});
document.documentElement.classList.toggle("alone", !isFramed);
addEventListener("hashchange", show);
void show();
