// Each test gives the editor code that tries to get out, against a server that the test has started.
import { once } from "node:events";
import { createServer } from "node:http";
import { openEditor } from "./editing";
import { A_TIME, button, expect, row, runToTheEnd, status, test } from "./fixtures";

const PRELUDE = `package p
import "syscall/js"

// attempt says how a piece of JavaScript ended, and waits if it gave a promise.
func attempt(name string, try func(self js.Value) js.Value) {
	outcome := make(chan string, 1)
	func() {
		defer func() { if recover() != nil { outcome <- "refused" } }()
		say := func(word string) js.Func { return js.FuncOf(func(js.Value, []js.Value) any { outcome <- word; return nil }) }
		js.Global().Get("Promise").Call("resolve", try(js.Global())).Call("then", say("allowed"), say("refused"))
	}()
	fmt.Printf("%s %s\\n", name, <-outcome)
}

func BenchmarkLoop(b *testing.B) { for b.Loop() {} }
`;

const attempts = (tries: Record<string, string>) =>
  `${PRELUDE}func TestEscape(t *testing.T) {\n${Object.entries(tries)
    .map(([name, code]) => `attempt("${name}", func(self js.Value) js.Value { ${code} })`)
    .join("\n")}\ntime.Sleep(time.Second)\n}`;

test.beforeEach(({ page }) => {
  // The browser reports each refusal as an error.
  page.removeAllListeners("console");
});

test("code reaches no server", async ({ page, site }) => {
  const heard: string[] = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    response
      .setHeader("Access-Control-Allow-Origin", "*")
      .setHeader("Cross-Origin-Resource-Policy", "cross-origin")
      .end();
  }).on("upgrade", (request, socket) => {
    heard.push(request.url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  await openEditor(
    page,
    site,
    attempts({
      fetch: `return self.Call("fetch", "http://${host}/fetch", map[string]any{"mode": "no-cors"})`,
      xhr: `x := self.Get("XMLHttpRequest").New(); x.Call("open", "GET", "http://${host}/xhr", false); return x.Call("send")`,
      script: `return self.Call("importScripts", "http://${host}/script")`,
      eval: `return self.Call("eval", "import('http://${host}/import')")`,
      font: `return self.Get("FontFace").New("f", "url(http://${host}/font)").Call("load")`,
      socket: `return self.Get("WebSocket").New("ws://${host}/socket")`,
      events: `return self.Get("EventSource").New("http://${host}/events")`,
      nested: `return self.Get("Worker").New("data:text/javascript,fetch('http://${host}/nested').catch(()=>{})")`,
      arithmetic: `return self.Get("Math").Call("abs", 1)`,
    }),
  );
  await runToTheEnd(page);
  await expect(page.locator(".output")).toContainText(
    /fetch refused\s+xhr refused\s+script refused\s+eval refused\s+font refused.*arithmetic allowed/s,
  );
  // The page itself can reach it, so its silence means something.
  await page.evaluate((host) => fetch(`http://${host}/page`), host);
  server.close();
  expect(heard).toEqual(["/page"]);
});

test("code has an opaque origin, none of the site's storage, and no reach into the page", async ({
  page,
  site,
}) => {
  await openEditor(
    page,
    site,
    attempts({
      origin: `fmt.Println("origin is", self.Get("origin")); return self`,
      indexedDB: `return self.Get("indexedDB").Call("open", "benchpad-toolchain")`,
      caches: `return self.Get("caches").Call("keys")`,
      files: `return self.Get("navigator").Get("storage").Call("getDirectory")`,
      localStorage: `return self.Get("localStorage").Call("getItem", "benchpad.draft")`,
      document: `return self.Get("document").Get("title")`,
      parent: `return self.Get("parent").Get("location")`,
      broadcast: `return self.Get("BroadcastChannel").New("page").Call("postMessage", "hello")`,
    }),
  );
  await page.evaluate(() => {
    window.heard = [];
    window.channel = new BroadcastChannel("page");
    for (const target of [window, window.channel])
      target.addEventListener("message", ({ data }) => window.heard.push(data));
  });
  await runToTheEnd(page);
  const output = page.locator(".output");
  await expect(output).toContainText("origin is null");
  for (const name of ["indexedDB", "caches", "files", "localStorage", "document", "parent"]) {
    await expect(output).toContainText(`${name} refused`);
  }
  expect(await page.evaluate(() => window.heard)).toEqual([]);
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("what code sends back is checked, and shown as text", async ({ page, site }) => {
  const markup = "<img>";
  const post = (value: string) => `js.Global().Call("postMessage", ${value})`;
  await openEditor(
    page,
    site,
    `${PRELUDE}
func BenchmarkMarkup(b *testing.B) { b.Run("${markup}", func(b *testing.B) { fmt.Print("${markup}"); BenchmarkLoop(b); b.ReportMetric(1, "${markup}") }) }
func BenchmarkObject(b *testing.B) { ${post('map[string]any{"outcome": 1}')} }
func BenchmarkGarbled(b *testing.B) { ${post('map[string]any{"reply": "{"}')} }
func BenchmarkNegative(b *testing.B) { ${post('map[string]any{"reply": `{"timing":{"passes":1,"elapsedNs":-1}}`}')} }
func BenchmarkFlood(b *testing.B) { for { ${post('map[string]any{"printed": ""}')} } }`,
  );
  await runToTheEnd(page);
  await expect(row(page, "Object")).toContainText("it posted a message of its own");
  await expect(row(page, "Garbled")).toContainText("sent an unreadable reply");
  await expect(row(page, "Negative")).toContainText("sent figures that cannot be right");
  await expect(row(page, "Flood")).toContainText("it posted too many messages");
  await expect(row(page, `Markup/${markup}`)).toContainText(A_TIME);
  await expect(page.locator(".output")).toContainText(markup);
  await expect(page.locator("img:not(.cm-widgetBuffer)")).toHaveCount(0);
});

test("code never runs without a click", async ({ page, site }) => {
  await openEditor(page, site, `${PRELUDE}func init() { fmt.Println("it ran") }`);
  const frames: string[] = [];
  page.on("frameattached", (frame) => frames.push(frame.url()));
  await button(page, "Compile").click();
  await expect(page.locator(".chip").first()).toBeVisible();
  await page.reload();
  await expect(page.getByText("Compile or Run shows")).toBeVisible();
  await page.waitForTimeout(2000);
  expect(frames).toEqual([]);
  await expect(status(page)).toHaveText("Runs here, as WebAssembly.");
  await runToTheEnd(page);
  await expect(page.locator(".output")).toContainText("it ran");
});
