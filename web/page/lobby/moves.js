// Following a match that another server has taken over. A page can speak only to its own
// server, so it goes to the other's, and carries its tokens in the address's fragment.
import { call, keepTokens, pause, routesOf, tokensOf } from "./api.js";

/** @import {Info, Tokens} from "./api.js" */

/** Milliseconds. The patience is longer than a server's usual lease. */
const [lookInterval, patience] = [250, 40_000];

/** @param {string} link @param {number} generation of the match, as last seen @param {Tokens} tokens */
function goTo(link, generation, tokens) {
  const url = new URL(link);
  const fragment = new URLSearchParams(url.hash.slice(1));
  fragment.set("tokens", JSON.stringify(tokens));
  [url.search, url.hash] = [`after=${generation}`, String(fragment)];
  if (/^https?:$/.test(url.protocol)) location.replace(url);
}

/** Leaves for a server that may take the match over, and reports whether there is one. @param {Info} info @param {Tokens} tokens */
export function followMatch(info, tokens) {
  const own = [location.origin, new URL(info.link).origin];
  const link = info.fallbacks?.find((link) => !own.includes(new URL(link).origin));
  if (link && navigator.onLine) goTo(link, info.generation, tokens);
  return !!link && navigator.onLine;
}

/**
 * Returns what the server says of the match in the address, if it knows it. A page that is
 * following its match first waits here until some server has taken that over.
 * @returns {Promise<Info | undefined>}
 */
export async function arrive() {
  const id = encodeURIComponent(location.pathname.split("/")[2]);
  const ask = () => call("GET", routesOf(id)).catch(() => undefined);
  const [after, fragment] = [new URLSearchParams(location.search).get("after"), new URLSearchParams(location.hash.slice(1))];
  if (after === null) return ask();
  keepTokens(id, JSON.parse(fragment.get("tokens") ?? "{}"));
  fragment.delete("tokens");
  history.replaceState(null, "", location.pathname + (fragment.size > 0 ? `#${fragment}` : ""));
  for (const start = performance.now(); ; await pause(lookInterval)) {
    const [info, late] = [await ask(), performance.now() - start > patience];
    if (info ? !info.elsewhere : late) return info;
    if (info && (late || info.generation > Number(after))) {
      goTo(info.link, info.generation, tokensOf(id, "sessionStorage"));
      return new Promise(() => {});
    }
  }
}
