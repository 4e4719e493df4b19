// How a static site starts. Its address ends in the site's edition, so a browser never has an old copy of this
// file. It may have old copies of the others, since many servers do not say for how long those stay fresh.
const editionIn = (/** @type {string} */ text) => text.match(/offline\.js\?(\w+)/)?.[1];
const edition = editionIn(document.querySelector("script[src^='offline.js']")?.getAttribute("src") ?? "") ?? "";
const key = `isotick.edition ${new URL(".", location.href).pathname}`;

/** Milliseconds after which a slow network no longer holds up a site that the browser has. */
const patience = 3000;

/** Fetches a file, and replaces the browser's copy if the server's is newer. @param {string} name */
async function refresh(name) {
  const response = await fetch(name.split("/").map(encodeURIComponent).join("/"), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} gave the status ${response.status}`); // so the next visit tries again
  return response;
}

/** @param {"localStorage" | "sessionStorage"} shelf @param {string} [value] to store. Returns the one before. */
function swap(shelf, value) {
  try {
    const before = window[shelf].getItem(key);
    if (value) window[shelf].setItem(key, value);
    return before;
  } catch {
    return null; // it then refreshes on each visit
  }
}

/** Reports whether the page is being replaced by a newer one. */
async function catchUp() {
  const latest = editionIn(
    await (await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout(patience) })).text(),
  );
  if (latest && latest !== edition && swap("sessionStorage", latest) !== latest && swap("sessionStorage") === latest) {
    location.reload();
    return true;
  }
  if (swap("localStorage") === edition) return false;
  /** @type {string[]} */
  const names = await (await refresh("files.json")).json();
  // The worker refreshes the wasm itself, and shows its progress.
  await Promise.all(names.filter((name) => name !== "game.wasm.gzip").map(async (name) => (await refresh(name)).arrayBuffer()));
  swap("localStorage", edition);
  return false;
}

document.getElementById("loading")?.replaceChildren("Loading…");
if (!(await catchUp().catch(() => false))) {
  await import(new URL("main.js", location.href).href);
  navigator.serviceWorker?.register("offline-worker.js").catch(() => {}); // to load again without a network
}

export {};
