// Building blocks of panels. Text is only ever set as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Properties with a dash in their name are attributes.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string | Record<string, unknown>} [properties] or its class
 * @param {...Child} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof properties === "string" ? { className: properties } : properties)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {string | Record<string, unknown>} [properties]
 */
export function button(label, onclick, properties = {}) {
  const made = el("button", properties, ...[label].flat());
  made.type = "button";
  made.onclick = (event) => {
    if (event.detail > 0) made.blur(); // or a game's Space would press it again
    onclick();
  };
  return made;
}

/**
 * Makes a button that asks for a file, and its hidden chooser. That has no list of types to accept,
 * since iOS would grey out every file of a type that it does not know.
 * @param {string} label @param {[string, string]} ids of the two @param {(file: File) => unknown} take
 */
export function fileButton(label, [id, chooserID], take) {
  const chooser = el("input", { id: chooserID, type: "file", hidden: true });
  chooser.onchange = () => chooser.files?.[0] && take(chooser.files[0]);
  return [button(label, () => chooser.click(), { id }), chooser];
}

/** Sets text that seldom changes, without a new layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Returns a function that fills an element, but only when what it shows has
 * changed: a button that is replaced between press and release gets no click.
 * @template T
 * @param {Element} element
 * @param {(facts: T) => Child[]} render
 * @returns {(facts: T) => void}
 */
export function refill(element, render) {
  let shown = "";
  return (facts) => {
    const now = JSON.stringify(facts);
    if (now !== shown) fill(element, ...render(facts));
    shown = now;
  };
}

/** Draws a path of SVG. @param {string} outline */
export function icon(outline, box = "0 0 24 24") {
  const space = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(space, "svg"), document.createElementNS(space, "path")];
  svg.setAttribute("viewBox", box);
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/** Makes "Shots fired" of "shots_fired". @param {string} name */
export const title = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** Makes "1:05" of 65, as Go's view.Clock does. @param {number} seconds */
export function clock(seconds) {
  const two = (/** @type {number} */ n) => String(Math.floor(n % 60)).padStart(2, "0");
  return `${seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`}:${two(seconds)}`;
}

/** @param {number} color 0xRRGGBBAA */
export const css = (color) => `#${(color >>> 0).toString(16).padStart(8, "0")}`;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** Hands the user a file. @param {string} name @param {string} base64 */
export function download(name, base64) {
  const href = URL.createObjectURL(new Blob([bytesOf(base64)]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Blob} file @returns {Promise<string>} */
export function readBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @typedef {"localStorage" | "sessionStorage"} Shelf This browser's, or this tab's. */

/** Returns what was kept in this browser, which may forbid that. @param {string} key @param {Shelf} shelf */
export function recall(key, shelf = "localStorage") {
  try {
    return window[shelf].getItem(`isotick.${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value which is empty to forget it @param {Shelf} shelf */
export function remember(key, value, shelf = "localStorage") {
  try {
    if (value) window[shelf].setItem(`isotick.${key}`, value);
    else window[shelf].removeItem(`isotick.${key}`);
  } catch {
    // It is only a convenience.
  }
}
