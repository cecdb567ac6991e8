import { computed, effect, signal } from "@preact/signals";
import { editHash, parseRoute, type Query, withSetting } from "./route";

const hash = signal(location.hash);

export const route = computed(() => parseRoute(hash.value));

/** Where the editor was last, so that coming back to it keeps its settings. */
export const editorHash = signal(editHash());

export function followAddress(): void {
  effect(() => {
    if (route.value.page === "edit" && route.value.id === undefined) editorHash.value = hash.value;
  });
  addEventListener("hashchange", () => {
    hash.value = location.hash;
  });
}

/** Changes the address. `replace` amends the current history entry and adds none. */
export function navigate(to: string, replace = false): void {
  if (to === hash.value) return;
  if (replace) history.replaceState(null, "", to);
  else history.pushState(null, "", to);
  hash.value = to;
}

/** Sets a name in the address, or removes it. `amend` adds no history entry. */
export type SetQuery = (name: string, text: string | undefined, amend?: boolean) => void;

export function querySetter(query: Query, hashOf: (query: Query) => string): SetQuery {
  return (name, text, amend) => navigate(hashOf(withSetting(query, name, text)), amend);
}
