import { computed, signal } from "@preact/signals";
import { parseRoute } from "./route";

const hash = signal(location.hash);

export const route = computed(() => parseRoute(hash.value));

export function followAddress(): void {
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
