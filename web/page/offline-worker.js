// The service worker of a static site. It prefers the network, and keeps every
// file for when there is none.
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const shelf = `isotick ${scope.registration.scope}`;

async function keepAll() {
  /** @type {string[]} */
  const names = await (await fetch("files.json", { cache: "no-cache" })).json();
  const kept = await caches.open(shelf);
  const paths = ["./", ...names.map((name) => name.split("/").map(encodeURIComponent).join("/"))];
  await kept.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.open(shelf);
  try {
    const response = await fetch(request);
    if (response.status === 200) kept.put(request.url.replace(/[?#].*/, ""), response.clone());
    return response;
  } catch {
    return (await kept.match(request, { ignoreSearch: true })) ?? Response.error();
  }
}

scope.addEventListener("install", (event) => event.waitUntil(keepAll()));
scope.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
