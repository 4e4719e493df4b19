import { Emitter } from "./emitter.js";

/**
 * The page's connection to its host. It emits each message's body under its type,
 * "update" with the bytes of one, and "lost" with a reason.
 */
export class Link extends Emitter {
  /** @type {Map<number, {resolve: (body: any) => void, reject: (error: Error) => void}>} */
  #asked = new Map();
  #lastID = 0;
  #post;
  #lost = "";

  /** @param {(text: string) => void} post */
  constructor(post) {
    super();
    this.#post = post;
    /** Settles once the host listens. @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      this.on("ready", resolve);
      this.on("lost", (reason) => reject(new Error(reason)));
    });
    this.on("lost", (reason) => {
      this.#lost = reason;
      for (const { reject } of this.#asked.values()) reject(new Error(reason));
    });
  }

  /** @param {string} type @param {unknown} [body] */
  send(type, body) {
    if (!this.#lost) this.#post(JSON.stringify({ type, body }));
  }

  /** Sends a message and awaits the reply. @param {string} type @param {unknown} [body] @returns {Promise<any>} */
  ask(type, body) {
    if (this.#lost) return Promise.reject(new Error(this.#lost));
    const id = ++this.#lastID;
    this.#post(JSON.stringify({ type, id, body }));
    return new Promise((resolve, reject) => this.#asked.set(id, { resolve, reject }));
  }

  /** Goes on with another host. What the old one was asked gets no answer. @protected @param {(text: string) => void} post */
  redirect(post) {
    [this.#post, this.#lost] = [post, ""];
    this.#asked.clear();
  }

  /** @protected @param {string | ArrayBuffer} data */
  receive(data) {
    if (typeof data !== "string") return this.emit("update", new Uint8Array(data));
    const { type, id, body, error } = JSON.parse(data);
    if (type !== "reply") return error ? this.emit("problem", error) : this.emit(type, body);
    const asked = this.#asked.get(id);
    this.#asked.delete(id);
    if (error) asked?.reject(new Error(error));
    else asked?.resolve(body);
  }
}

/** A link to a native host. */
export class SocketLink extends Link {
  #socket;

  constructor(path = "host") {
    const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    super((text) => socket.send(text));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.emit("ready");
    this.#socket = socket;
    this.#listen();
  }

  #listen() {
    this.#socket.onmessage = (event) => this.receive(event.data);
    this.#socket.onclose = () => this.emit("lost", "The program behind this page has stopped.");
  }

  #hangUp() {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /** Leaves this link's host for that of another, which is then of no further use. @param {SocketLink} other */
  takeOver(other) {
    this.#hangUp();
    this.#socket = other.#socket;
    this.redirect((text) => this.#socket.send(text));
    this.#listen();
  }

  /** @param {string} reason */
  close(reason) {
    this.#hangUp();
    this.emit("lost", reason);
  }
}

/** A link to a host in a Web Worker. */
export class WorkerLink extends Link {
  /** @param {"worker.js" | "viewer.js"} script The first runs the game as wasm, and the second shows an authoritative match. */
  constructor(script = "worker.js") {
    const worker = new Worker(script);
    super((text) => worker.postMessage(text));
    worker.onmessage = (event) => this.receive(event.data);
    worker.onerror = (event) => this.emit("lost", `The simulation has stopped: ${event.message ?? "its worker did not load"}`);
  }
}
