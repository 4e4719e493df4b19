import { App } from "./app.js";
import { messageOf, setText } from "./dom.js";
import { SocketLink, WorkerLink } from "./link.js";
import { showSaved } from "./saves.js";

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
loading.textContent = "Loading…";

/** A server that has yet to build its wasm says so, and is asked again. @param {string} name @returns {Promise<import("./app.js").Site>} */
async function fetchSite(name) {
  for (;;) {
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error((await response.text()).trim());
    if (response.status !== 202) return response.json();
    loading.textContent = await response.text();
  }
}

try {
  // Only a server of matches gives the page a base, and only its invite links name a match.
  const invited = document.querySelector("base") && location.pathname.startsWith("/m/");
  const match = invited ? await (await import("./lobby/moves.js")).arrive() : undefined;
  let viewsOnly = match?.mode === "authoritative" && !match.result;
  const site = await fetchSite(viewsOnly ? "site.json?views" : "site.json").catch((error) => {
    if (!match?.result) throw error;
    viewsOnly = true; // a result and its replay can be had without the game's code
    return fetchSite("site.json?views");
  });
  loading.textContent = "Loading…";
  const app = new App(site, viewsOnly ? new WorkerLink("viewer.js") : site.worker ? new WorkerLink() : new SocketLink());
  Object.assign(window, { app }); // for the console, and for tests
  app.link.on("loading", (share) => setText(loading, `Loading… ${Math.floor(100 * share)}%`));
  await Promise.all([app.load(), app.kept.load(), app.link.ready]);
  if (site.editions) await app.link.ask("compare", site.editions);
  loading.remove();
  if (site.saved) await showSaved(app, site.saved, () => app.home());
  else app.home();
} catch (error) {
  loading.textContent = `The page could not start: ${messageOf(error)}`;
}
