export type Query = Record<string, string>;

export type Route =
  { page: "home" } | { page: "scenario"; id: string; query: Query } | { page: "unknown"; path: string };

export function parseRoute(hash: string): Route {
  const [, path = "", search = ""] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  if (path === "" || path === "/") return { page: "home" };
  const id = /^\/scenario\/([^/]+)\/?$/.exec(path)?.[1];
  if (id === undefined) return { page: "unknown", path };
  // A plus is kept as it is, for the sake of 1e+5.
  const query = Object.fromEntries(new URLSearchParams(search.replace(/\+/g, "%2B")));
  return { page: "scenario", id, query };
}

export function scenarioHash(id: string, query: Query = {}): string {
  const search = new URLSearchParams(query)
    .toString()
    .replace(/\+/g, "%20")
    .replace(/%2C|%3A/g, decodeURIComponent);
  return `#/scenario/${id}${search && `?${search}`}`;
}
