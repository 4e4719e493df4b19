/** Calls listeners by the name of what happened. */
export class Emitter {
  /** @type {Map<string, Set<(body: any) => void>>} */
  #listeners = new Map();

  /**
   * @param {string} type
   * @param {(body: any) => void} listener
   * @param {AbortSignal} [until] removes the listener
   */
  on(type, listener, until) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    until?.addEventListener("abort", () => listeners.delete(listener));
  }

  /** A listener that throws does not keep the others from hearing. @param {string} type @param {unknown} [body] */
  emit(type, body) {
    for (const listener of [...(this.#listeners.get(type) ?? [])]) {
      try {
        listener(body);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
