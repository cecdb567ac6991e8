// The script of the sandbox's frame. It starts workers, which share its opaque origin and
// its policy, and passes their words on. No visitor's code runs in the frame itself.
import { messageOf } from "../../errors";
import { type Boot, checkWord, type Order, type Report, type Word } from "./messages";

/** A survey of the most benchmarks allowed says less than this between two requests. */
const MOST_WORDS = 6000;
const MOST_CHARACTERS = 4_000_000;

interface Runner {
  worker: Worker;
  words: number;
  characters: number;
}

const runners = new Map<number, Runner>();
let page: MessagePort | undefined;

function close(id: number): void {
  runners.get(id)?.worker.terminate();
  runners.delete(id);
}

function tell(id: number, word: Word): void {
  page?.postMessage({ runner: id, word } satisfies Report);
  if ("ending" in word) close(id);
}

const asBlob = (script: string): string =>
  URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
const asData = (script: string): string => `data:text/javascript,${encodeURIComponent(script)}`;
let addressOf = asBlob;

/** WebKit refuses a blob in a page that is isolated, and says so only later, by an event. */
function startsFromBlob(): Promise<boolean> {
  return new Promise<boolean>((resolve) => {
    const trial = new Worker(asBlob("postMessage(0); close()"));
    trial.onmessage = () => resolve(true);
    trial.onerror = () => resolve(false);
  }).catch(() => false);
}

function start(id: number, script: string, boot: Boot): void {
  const runner = { worker: new Worker(addressOf(script)), words: 0, characters: 0 };
  const end = (ending: string): void => tell(id, { output: "", ending });
  runners.set(id, runner);
  runner.worker.onmessage = ({ data }) => {
    if (!runners.has(id)) return;
    const word = checkWord(data);
    runner.characters += Object.values(word ?? {}).join("").length;
    if (!word) end("it posted a message of its own");
    else if (++runner.words > MOST_WORDS || runner.characters > MOST_CHARACTERS)
      end("it posted too many messages");
    else tell(id, word);
  };
  runner.worker.onerror = (event) => {
    event.preventDefault();
    end(event.message || "the browser refused a worker");
  };
  runner.worker.postMessage(boot, [boot.wasm]);
}

function obey(order: Order): void {
  if ("close" in order) {
    close(order.close);
  } else if ("send" in order) {
    const runner = runners.get(order.send);
    if (runner) Object.assign(runner, { words: 0, characters: 0 }).worker.postMessage(order.text);
  } else {
    try {
      start(order.start, order.script, order.boot);
    } catch (error) {
      tell(order.start, { output: "", ending: messageOf(error) });
    }
  }
}

addEventListener("message", async ({ source, ports: [port] }) => {
  if (source !== parent || page || !port) return;
  page = port;
  // The port holds the page's orders until it has a listener.
  if (!(await startsFromBlob())) addressOf = asData;
  page.onmessage = ({ data }) => obey(data);
});
