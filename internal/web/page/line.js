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

  /** @param {string} match the path of its routes @param {string} token @param {Hear} hear */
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
        const headers = { Authorization: `Bearer ${this.#token}` };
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
    const socket = await openWebSocket(ticket, hear);
    if (signal.aborted) return socket.close();
    this.#socket = socket;
    socket.send(new TextEncoder().encode(this.#token), true);
    hear("stream");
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
