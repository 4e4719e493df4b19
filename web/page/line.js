// The worker's connection to a match's relay. It lives there so that a busy or
// hidden page holds up no packet.

/**
 * @typedef {(event: "stream" | "datagrams" | "packet" | "broken" | "refused", detail?: Uint8Array | string) => void} Hear
 *   The first two say that a socket is open, and what it carries.
 * @typedef {{send(packet: Uint8Array<ArrayBuffer>, reliable: boolean): void, close(): void}} Socket
 * @typedef {{path: string, certificate_hash?: string}} Ticket
 */

/** Milliseconds. */
const [firstPause, lastPause, handshakePatience] = [100, 2000, 10_000];
/** How long WebTransport gets before a WebSocket is tried, and then to deliver its last packets. */
const quicPatience = 2000;

// biome-ignore lint/correctness/noUnusedVariables: worker.js imports this script
class Line {
  #match;
  #token;
  #hear;
  /** Ends with the present socket, or the attempts at one. */
  #life = new AbortController();
  /** @type {Socket | undefined} */
  #socket;
  #pause = 0;
  /** Only a secure context has it. It is not tried again once it has failed where a WebSocket did not. */
  #quic = "WebTransport" in self;

  /** @param {string} match the path of its routes @param {string} token or several, with spaces between @param {Hear} hear */
  constructor(match, token, hear) {
    this.#match = match;
    this.#token = token;
    this.#hear = hear;
  }

  /** Tries for a new socket until there is one, or the server refuses. */
  async dial() {
    this.hangUp();
    this.#life = new AbortController();
    const { signal } = this.#life;
    /** @type {Hear} */
    const hear = (event, detail) => {
      if (event === "packet") this.#pause = firstPause;
      if (!signal.aborted) this.#hear(event, detail);
    };
    while (!signal.aborted) {
      await new Promise((resume) => setTimeout(resume, this.#pause));
      this.#pause = Math.min(2 * this.#pause || firstPause, lastPause);
      try {
        // Only the lobby says why a token is refused.
        const headers = { Authorization: `Bearer ${this.#token.split(" ")[0]}` };
        const response = await fetch(`${this.#match}/seat`, { headers, signal: AbortSignal.timeout(handshakePatience) });
        if (response.status === 429 || response.status >= 500 || signal.aborted) continue;
        const answer = await response.json();
        if (!response.ok) return hear("refused", answer.error);
        return await this.#connect(answer, hear, signal);
      } catch {
        // The server cannot be reached yet.
      }
    }
  }

  /** @param {Ticket} ticket @param {Hear} hear @param {AbortSignal} signal */
  async #connect(ticket, hear, signal) {
    const session = this.#quic ? await openWebTransport(ticket, hear).catch(() => undefined) : undefined;
    const socket = session ?? (await openWebSocket(ticket, hear));
    this.#quic = !!session;
    if (signal.aborted) return socket.close();
    this.#socket = socket;
    socket.send(new TextEncoder().encode(this.#token), true);
    hear(session ? "datagrams" : "stream");
  }

  /** @param {Uint8Array<ArrayBuffer>} packet @param {boolean} reliable */
  send(packet, reliable) {
    this.#socket?.send(packet, reliable);
  }

  /** Closes the socket after what was sent. Nothing more is heard. */
  hangUp() {
    this.#life.abort();
    this.#socket?.close();
    this.#socket = undefined;
  }
}

/** @param {Ticket} ticket @param {Hear} hear @returns {Promise<Socket>} */
function openWebSocket({ path }, hear) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path);
  socket.binaryType = "arraybuffer";
  socket.onmessage = (event) => hear("packet", new Uint8Array(event.data));
  return new Promise((resolve, reject) => {
    const timeout = setTimeout(() => socket.close(), handshakePatience);
    socket.onclose = reject;
    socket.onopen = () => {
      clearTimeout(timeout);
      socket.onclose = () => hear("broken", "the WebSocket closed");
      resolve({ send: (packet) => socket.readyState === WebSocket.OPEN && socket.send(packet), close: () => socket.close() });
    };
  });
}

/** @param {Ticket} ticket @param {Hear} hear @returns {Promise<Socket>} */
async function openWebTransport({ path, certificate_hash: hash }, hear) {
  const value = Uint8Array.from(hash?.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
  const options = hash ? { serverCertificateHashes: [{ algorithm: "sha-256", value }] } : {};
  const session = new WebTransport(
    `https://${location.hostname}:${location.port || (location.protocol === "http:" ? 80 : 443)}${path}`,
    options,
  );
  const ignore = () => {}; // whatever fails also ends the stream's reader
  session.closed.catch(ignore);
  const timeout = setTimeout(() => session.close(), quicPatience);
  await session.ready;
  const stream = await session.createBidirectionalStream();
  clearTimeout(timeout);

  // Safari has only the standard's method, and older browsers only the property.
  const duplex = /** @type {{createWritable?: () => WritableStream, writable: WritableStream}} */ (session.datagrams);
  const [frames, datagrams] = [stream.writable.getWriter(), (duplex.createWritable?.() ?? duplex.writable).getWriter()];
  const take = (/** @type {Uint8Array} */ packet) => hear("packet", packet);
  readEach(session.datagrams.readable, take).catch(ignore);
  readEach(stream.readable, unframe(take))
    .catch(ignore)
    .then(() => hear("broken", "the WebTransport session closed"));
  return {
    send: (packet, reliable) => (reliable ? frames.write(frame(packet)) : datagrams.write(packet)).catch(ignore),
    close() {
      frames.close().catch(ignore);
      setTimeout(() => session.close(), quicPatience);
    },
  };
}

/** @param {ReadableStream<Uint8Array>} stream @param {(bytes: Uint8Array) => void} take */
async function readEach(stream, take) {
  const reader = stream.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) take(part.value);
}

/** On a stream, each packet follows its length. */
const lengthSize = 4;

/** @param {Uint8Array} packet */
function frame(packet) {
  const framed = new Uint8Array(lengthSize + packet.length);
  new DataView(framed.buffer).setUint32(0, packet.length, true);
  framed.set(packet, lengthSize);
  return framed;
}

/** Returns what takes a stream's bytes in any pieces. @param {(packet: Uint8Array) => void} take */
function unframe(take) {
  let held = new Uint8Array();
  return (/** @type {Uint8Array} */ piece) => {
    const joined = new Uint8Array(held.length + piece.length);
    joined.set(held);
    joined.set(piece, held.length);
    for (held = joined; held.length >= lengthSize; ) {
      const end = lengthSize + new DataView(held.buffer, held.byteOffset).getUint32(0, true);
      if (end > held.length) return;
      take(held.subarray(lengthSize, end));
      held = held.subarray(end);
    }
  };
}
