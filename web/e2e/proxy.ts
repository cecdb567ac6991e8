// A module proxy on loopback, with made-up modules.
import { once } from "node:events";
import { createServer } from "node:http";
import { strToU8, zipSync } from "fflate";

const goMod = (path: string, rest = "") => `module example.test/${path}\n\ngo 1.21\n${rest}`;
const pure = (path: string, code: string, rest = "") => ({
  "go.mod": goMod(path, rest),
  "a.go": `package ${path.toLowerCase()}\n${code}`,
});

const MODULES: Record<string, Record<string, string>> = {
  "base@v1.0.0": pure("base", "const Size = 16"),
  "base@v1.1.0": pure("base", "const Size = 32"),
  "base@v1.2.0": pure("base", "const Size = 48"),
  "Fast@v1.0.0": {
    ...pure(
      "Fast",
      'import "example.test/base"\nfunc Make() []byte { return make([]byte, base.Size) }',
      "require example.test/base v1.1.0",
    ),
    "sum_amd64.go": "package fast\nfunc sum()",
    "sum_amd64.s": "TEXT ·sum(SB),4,$0\n\tRET\n",
    "sum_arm64.go": "package fast\nfunc sum()",
    "sum_arm64.s": "TEXT ·sum(SB),4,$0\n\tRET\n",
  },
  "cgo@v1.0.0": pure("cgo", 'import "C"'),
  "asm@v1.0.0": { ...pure("asm", "func Sum()"), "sum_amd64.s": "TEXT ·Sum(SB),4,$0\n\tRET\n" },
  "newer@v1.0.0": { "go.mod": "module example.test/newer\n\ngo 1.99.0\n", "a.go": "package newer" },
  "cut@v1.0.0": pure("cut", ""),
  "huge@v1.0.0": pure("huge", ""),
};

function contentOf(url: string): Uint8Array | string | undefined {
  const [, path, file = ""] =
    /^\/example\.test\/([^/]+)\/@v\/(.*)$/.exec(
      url.replace(/(?:!|%21)(.)/g, (_, letter) => letter.toUpperCase()),
    ) ?? [];
  const versions = Object.keys(MODULES).flatMap((key) =>
    key.startsWith(`${path}@`) ? [key.split("@")[1]] : [],
  );
  if (file === "list") return versions.join("\n") || undefined;
  const [, version, kind] = /^(.*)\.(\w+)$/.exec(file) ?? [];
  const files = MODULES[`${path}@${version}`];
  if (!files) return undefined;
  const entries = Object.entries(files).map(([name, text]) => [
    `example.test/${path}@${version}/${name}`,
    strToU8(text),
  ]);
  return {
    mod: files["go.mod"],
    info: JSON.stringify({ Version: version }),
    zip: zipSync(Object.fromEntries(entries)),
  }[kind];
}

export async function startProxy() {
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    const content = contentOf(url);
    response.setHeader("access-control-allow-origin", "*");
    if (content === undefined) response.writeHead(404).end("not found");
    else if (/cut.*zip/.test(url)) response.end(content.slice(0, 100));
    else if (/huge.*zip/.test(url)) response.writeHead(200, { "content-length": 2e8 }).write("PK");
    else response.end(content);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
