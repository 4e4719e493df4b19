// Stands in for the page's worker under Node.js. It reads a wasm and one message
// from standard input, and prints a NUL and the reply.
import { webcrypto } from "node:crypto";
import { writeSync } from "node:fs";
import { json } from "node:stream/consumers";
import { runInThisContext } from "node:vm";
import { gunzipSync } from "node:zlib";

function send(reply) {
  writeSync(1, `\0${reply}`);
  process.exit();
}

const { wasm, support, message } = await json(process.stdin);
globalThis.crypto ??= webcrypto;
globalThis.isotickWorker = { send, ready: (receive) => setTimeout(receive, 0, JSON.stringify(message)) };
runInThisContext(support);
const go = new globalThis.Go();
try {
  const { instance } = await WebAssembly.instantiate(gunzipSync(Buffer.from(wasm, "base64")), go.importObject);
  await go.run(instance);
  send(JSON.stringify({ error: "it ends without serving a page; its main function must call cli.Main" }));
} catch (error) {
  // Any other may be the fault of an old Node.js.
  if (error instanceof WebAssembly.LinkError || /module="/.test(error.message)) {
    send(JSON.stringify({ error: `it was not built with GOOS=js by the Go of its wasm_exec.js: ${error.message}` }));
  }
}
