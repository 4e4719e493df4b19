// The Web Worker: it starts the game's wasm, whose host.ServeWorker calls ready.
importScripts("wasm_exec.js", "line.js");

/** @type {{Go: new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}}} */
const support = /** @type {any} */ (self);

/** What the wasm may call. */
const port = { send, ready };

/** @param {string | Uint8Array} data */
function send(data) {
  if (typeof data === "string") postMessage(data);
  else postMessage(data.buffer, [data.buffer]);
}

/** @param {(text: string) => void} receive @param {() => number} advance returns milliseconds to wait */
function ready(receive, advance) {
  // A chain of timers is slowed to 4 ms a link, unless a message breaks it.
  const { port1, port2 } = new MessageChannel();
  let [timer, posted] = [0, false];
  const wake = () => {
    if (!posted) port2.postMessage(null);
    posted = true;
  };
  port1.onmessage = () => {
    posted = false;
    clearTimeout(timer);
    const wait = advance();
    if (wait > 0) timer = setTimeout(wake, Math.ceil(wait));
    else wake();
  };
  self.onmessage = (event) => {
    receive(event.data);
    wake();
  };
  /** @type {(match: string, token: string, hear: Hear) => Line} */
  const line = (match, token, hear) =>
    new Line(match, token, (event, detail) => {
      hear(event, detail);
      wake();
    });
  Object.assign(port, { line });
  wake();
  send(JSON.stringify({ type: "ready" }));
}

/** Tells the page how far the download is. */
async function fetchWasm() {
  const response = await fetch("game.wasm.gzip", { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`game.wasm.gzip could not be loaded (${response.status})`);
  const [size, reader] = [Number(response.headers.get("Content-Length")), response.body.getReader()];
  const parts = [];
  for (let part = await reader.read(), loaded = 0; !part.done; part = await reader.read()) {
    parts.push(part.value);
    loaded += part.value.length;
    if (loaded <= size) send(JSON.stringify({ type: "loading", body: loaded / size }));
  }
  return new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function run() {
  Object.assign(self, { isotickWorker: port });
  const go = new support.Go();
  const { instance } = await WebAssembly.instantiate(await fetchWasm(), go.importObject);
  await go.run(instance);
  throw new Error("the program ended; the browser's console may say why");
}

run().catch((error) => send(JSON.stringify({ type: "lost", body: `The simulation has stopped: ${error.message}` })));
