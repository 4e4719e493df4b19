/** Has a static site load again without a network, where the browser allows that. */
export function install() {
  navigator.serviceWorker?.register("offline-worker.js").catch(() => {});
}
