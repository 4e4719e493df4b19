// The Web Worker of an authoritative match. It needs no wasm: it passes the relay's scenes
// to the page, and the page's inputs to the relay. docs/spec/wire-protocol.md has the packets.
importScripts("line.js");

const protocolVersion = 2;
const kinds = {
  ...{ part: 1, partTaken: 2, bye: 3, hello: 4, ready: 5, inputs: 7, welcome: 12, clock: 14, proceed: 15, pulse: 16 },
  ...{ scene: 22, pageInput: 23, pageCommand: 24, notice: 25 },
};
const [finished, dropped, wantsForms, serials] = [0, 1, 2, 1 << 14];
const [maxPending, maxJSONBytes] = [256, 16 << 10];
/** Milliseconds. */
const [heartbeat, longestSilence, lineInterval] = [100, 2000, 500];

/** @typedef {{kind: string, buttons: string[][] | null, fractions: string[][] | null}} Form Each field has two names. */

/** Reads the fields of a packet. */
class PacketReader {
  #at = 0;

  /** @param {Uint8Array} data */
  constructor(data) {
    this.data = data;
  }

  uint() {
    for (let n = 0, unit = 1; ; unit *= 128) {
      const byte = this.data[this.#at++] ?? 0;
      n += (byte & 127) * unit;
      if (byte < 128) return n;
    }
  }

  bytes() {
    const size = this.uint();
    this.#at += size;
    return this.data.subarray(this.#at - size, this.#at);
  }

  text() {
    return new TextDecoder().decode(this.bytes());
  }

  /** @template T @param {() => T} item */
  list(item) {
    return Array.from({ length: this.uint() }, item);
  }
}

/** @param {(number | string | number[])[]} fields @returns {number[]} */
function packFields(fields) {
  return fields.flatMap((field) => {
    if (typeof field === "number") return field < 128 ? [field] : [(field % 128) + 128, ...packFields([Math.floor(field / 128)])];
    const items = typeof field === "string" ? [...new TextEncoder().encode(field)] : packFields(field);
    return [...packFields([typeof field === "string" ? items.length : field.length]), ...items];
  });
}

/** Case and underscores do not matter in a field's name. @param {string} name */
const looseName = (name) => name.toLowerCase().replaceAll("_", "");

/** Lists the paths of all that is true in some JSON. @param {unknown} value @returns {string[]} */
function truePaths(value, path = "") {
  if (value === null || typeof value !== "object") return value === true ? [looseName(path.slice(1))] : [];
  return Object.entries(value).flatMap(([key, inner]) => truePaths(inner, `${path}.${key}`));
}

/** @param {string} type @param {unknown} [body] */
const tellPage = (type, body) => postMessage(JSON.stringify({ type, body }));

class Viewer {
  #match;
  #info;
  #line;
  #timer = setInterval(() => this.#beat(), heartbeat);
  /** @type {"dialling" | "greeting" | "welcomed" | "live"} */
  #stage = "dialling";
  #phase = "joining";
  #heard = 0;
  /** @type {Uint8Array[]} */
  #parts = [];
  #serial = 0;
  /** When the latest datagrams left, by serial. @type {number[]} */
  #sentAt = [];
  #told = { phase: "", round_trip_ms: 0, behind_ms: 0, rollbacks: 0 };
  #toldAt = 0;

  #seat = 0;
  /** The input's, and then each command's. @type {(Form | null)[]} */
  #forms = [];
  /** Of the latest scene, or -1. */
  #tick = -1;
  #input = {};
  /** How often each button has changed. @type {number[]} */
  #changes = [];
  /** The commands that no scene has confirmed, and the number of the first. @type {[number, string][]} */
  #pending = [];
  #first = 0;

  /** @param {string} match the path of its routes @param {string} token @param {{game: string, options: object}} info */
  constructor(match, token, info) {
    this.#match = match;
    this.#info = info;
    this.#line = new Line(match, token, (event, detail) => {
      if (detail instanceof Uint8Array) this.#receive(detail);
      else if (event === "refused") this.end(detail);
      else if (event === "broken") this.#redial();
      else {
        [this.#stage, this.#parts, this.#heard] = ["greeting", [], performance.now()];
        this.#send(kinds.hello, protocolVersion, wantsForms);
      }
    });
    this.#line.dial();
  }

  /** @param {(number | string | number[])[]} fields */
  #send(...fields) {
    this.#line.send(Uint8Array.from(packFields(fields)), fields[0] !== kinds.inputs);
  }

  get #welcomed() {
    return this.#stage === "welcomed" || this.#stage === "live";
  }

  #redial() {
    this.#stage = "dialling";
    this.#tell("lost");
    this.#line.dial();
  }

  #beat() {
    if (this.#stage === "dialling") return;
    if (performance.now() - this.#heard > longestSilence) return this.#redial();
    this.#serial = (this.#serial + 1) % serials;
    this.#sentAt[this.#serial % 256] = performance.now();
    this.#send(kinds.inputs, this.#serial, Math.max(this.#tick, 0), Number(this.#stage === "live"));
  }

  /** @param {string} phase */
  #tell(phase, roundTrip = this.#told.round_trip_ms) {
    if (phase === this.#told.phase && performance.now() - this.#toldAt < lineInterval) return;
    [this.#told, this.#toldAt] = [{ ...this.#told, phase, round_trip_ms: Math.round(roundTrip) }, performance.now()];
    tellPage("line", this.#told);
  }

  /** @param {Uint8Array} packet */
  #receive(packet) {
    const r = new PacketReader(packet);
    this.#heard = performance.now();
    switch (r.uint()) {
      case kinds.part:
        return this.#takePart(r.uint() === 1, r.bytes());
      case kinds.bye:
        return this.#takeBye(r.uint(), r.text());
      case kinds.welcome:
        return this.#takeWelcome(r);
      case kinds.clock:
        this.#phase = ["waiting", "playing", "paused", "ending"][r.uint()];
        return this.#tell(this.#phase);
      case kinds.proceed:
        this.#stage = "live";
        return;
      case kinds.pulse: {
        const [, , echo, held] = [r.uint(), r.uint(), r.uint(), r.uint() / 2000];
        return this.#welcomed && echo > 0 && this.#tell(this.#phase, Math.max(this.#heard - this.#sentAt[echo % 256] - held, 0));
      }
      case kinds.scene:
        return this.#takeScene(r);
      case kinds.notice:
        return tellPage("problem", r.text());
    }
  }

  /** @param {boolean} last @param {Uint8Array} data */
  #takePart(last, data) {
    this.#send(kinds.partTaken);
    this.#parts.push(data);
    if (!last) return;
    const whole = new Uint8Array(this.#parts.reduce((size, part) => size + part.length, 0));
    let at = 0;
    for (const part of this.#parts.splice(0)) {
      whole.set(part, at);
      at += part.length;
    }
    this.#receive(whole);
  }

  /** @param {number} why @param {string} reason */
  #takeBye(why, reason) {
    if (why === dropped) return this.#redial();
    if (why === finished) this.#tell("finished");
    this.end(why === finished ? undefined : `refused: ${reason}`);
  }

  /** @param {PacketReader} r */
  #takeWelcome(r) {
    const [own] = r.list(() => ({ seat: r.uint(), commands: r.uint(), changes: r.list(() => r.uint()) }));
    r.uint(); // the mode
    [this.#forms, this.#stage] = [JSON.parse(r.text()), "welcomed"];
    this.#send(kinds.ready, 0, 0);
    if (!own) return;
    const had = own.commands - this.#first;
    if (had < 0 || had > this.#pending.length) [this.#pending, this.#first] = [[], own.commands];
    for (const command of this.#pending.slice(own.commands - this.#first)) this.#send(kinds.pageCommand, ...command);
    [this.#seat, this.#changes] = [own.seat, own.changes.map((count, i) => Math.max(count, this.#changes[i] ?? 0))];
    this.input(this.#input);
  }

  /** @param {PacketReader} r */
  #takeScene(r) {
    if (this.#tick < 0) this.#begin();
    this.#tick = r.uint();
    const [done = 0] = r.list(() => r.uint());
    this.#first += this.#pending.splice(0, done - this.#first).length;
    const update = r.bytes();
    const message = new Uint8Array(1 + update.length); // after a blend of 0
    message.set(update, 1);
    postMessage(message.buffer, [message.buffer]);
  }

  #begin() {
    const fractions = (/** @type {Form} */ form) =>
      Object.fromEntries((form.fractions ?? []).flat().map((n) => [looseName(n), true]));
    const fields = Object.fromEntries(this.#forms.flatMap((form) => (form ? [[form.kind, fractions(form)]] : [])));
    const { game, options } = this.#info;
    tellPage("begin", {
      kind: "shared",
      game,
      seat: this.#seat,
      shared: true,
      playing: this.#seat > 0,
      seed: "",
      options,
      fields,
    });
  }

  /** @param {object} fields */
  input(fields) {
    const [form, down] = [this.#forms[0], truePaths(fields)];
    if (!form || this.#seat === 0) return;
    for (const [i, names] of (form.buttons ?? []).entries()) {
      if (names.some((name) => down.includes(looseName(name))) !== (this.#changes[i] % 2 === 1)) this.#changes[i]++;
    }
    this.#input = fields;
    if (this.#welcomed) this.#send(kinds.pageInput, this.#changes, JSON.stringify(fields));
  }

  /** @param {string} kind @param {object} fields */
  command(kind, fields) {
    const [place, json] = [this.#forms.findIndex((form, i) => i > 0 && form?.kind === kind) - 1, JSON.stringify(fields)];
    if (this.#seat === 0) return;
    if (place < 0) return tellPage("problem", `there is no command "${kind}"`);
    if (new TextEncoder().encode(json).length > maxJSONBytes)
      return tellPage("problem", `a command has over ${maxJSONBytes} bytes`);
    if (this.#pending.length >= maxPending) return tellPage("problem", `too many commands: ${maxPending} are still on their way`);
    this.#pending.push([place, json]);
    if (this.#welcomed) this.#send(kinds.pageCommand, place, json);
  }

  /** Hangs up. The seat's token still leads back. */
  close() {
    this.#send(kinds.bye, dropped, "the page has left", ...Array(8).fill(0));
    this.#line.hangUp();
    clearInterval(this.#timer);
  }

  /** @param {string} [error] */
  async end(error) {
    this.close();
    if (this.#tick < 0) return error && tellPage("parted", error);
    let info;
    // The lobby has the result a moment after the relay has finished.
    for (let tries = 0; this.#told.phase === "finished" && !info?.result && tries < 20; tries++) {
      if (tries > 0) await new Promise((resume) => setTimeout(resume, heartbeat));
      info = await fetch(this.#match).then((r) => r.json(), console.warn);
    }
    const over = Boolean(info?.result && !info.result.ended_by);
    tellPage("end", { tick: this.#tick, over, stats: {}, seed: info?.seed, ...info?.result, error });
  }
}

/** @type {Viewer | undefined} */
let viewer;

self.onmessage = async (event) => {
  const { type, id, body } = JSON.parse(event.data);
  if (type === "input") viewer?.input(body.fields ?? {});
  else if (type === "command") viewer?.command(body.kind, body.fields ?? {});
  else if (type === "stop") viewer?.end();
  else if (type === "join") {
    viewer?.close();
    viewer = new Viewer(body.match, body.token, await (await fetch(body.match)).json());
  }
  const known = ["input", "command", "stop", "join", "seen"].includes(type);
  if (id) postMessage(JSON.stringify({ type: "reply", id, error: known ? undefined : "this page has only a view of the match" }));
};
tellPage("ready");
