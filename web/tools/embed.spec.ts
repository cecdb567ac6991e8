// Weighs demos in an article on another site, for cmd/selfbench.
import { writeFileSync } from "node:fs";
import { demo, element, loader, test, watchTheText } from "../e2e/hosting";

test("demos", async ({ browser, site, blog }) => {
  const visits = [];
  const article = await (await fetch(`${site}article.html`)).text();
  const usual = /<benchpad-demo.*?<\/benchpad-demo>/s.exec(article)[0].replace('src="./"', "");
  const room = 'style="display:flow-root;min-height:1200px"';
  const demos = {
    "the example post's": usual,
    "a scenario": element(`${room} scenario="events"`),
    "a scenario's sweep, with code": element(`${room} code result="${process.env.BENCH_SWEEP}"`),
  };
  const cases = ["br", "gzip"].flatMap((coding) => Object.entries(demos).map((each) => [coding, ...each]));
  for (const [coding, name, tag] of cases) {
    const page = await browser.newPage({
      viewport: { width: 900, height: 1400 },
      extraHTTPHeaders: { "accept-encoding": coding },
    });
    const sizes: Promise<[string, number]>[] = [];
    page.on("requestfinished", (request) => {
      if (request.url().startsWith(site))
        sizes.push(request.sizes().then((size) => [request.url(), size.responseBodySize]));
    });
    const bytes = async (part = "") =>
      (await Promise.all(sizes.splice(0))).reduce(
        (sum, [url, size]) => sum + (url.includes(part) ? size : 0),
        0,
      );
    const gap = '<div style="height:3000px"></div>';
    await page.goto(blog.post(loader(site) + gap + tag), { waitUntil: "networkidle" });
    const farRequests = sizes.length - 1;
    const loaderBytes = await bytes("embed.js");

    const shift = await watchTheText(page);
    await page.goto(blog.post(loader(site) + tag));
    await demo(page).locator(".answer strong").first().waitFor();
    const shiftPx = await shift();
    const wasmRequests = (await Promise.all(sizes)).filter(([url]) => url.includes(".wasm")).length;
    visits.push({ name, coding, farRequests, loaderBytes, shiftPx, wasmRequests, bytes: await bytes() });
    await page.close();
  }
  writeFileSync(process.env.BENCH_OUTPUT ?? "", JSON.stringify(visits));
});
