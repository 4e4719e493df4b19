// Evaluates to a list of what is too small or too faint on the screen, by WCAG 2's formula for contrast.
(() => {
  const [leastSize, leastContrast] = [44, 4.5];
  /** @type {Set<string>} */
  const faults = new Set();
  const shown = (/** @type {Element} */ e) =>
    e.checkVisibility({ visibilityProperty: true }) && !e.closest(".match[inert], :disabled");
  const nameOf = (/** @type {Element} */ e) => `<${e.localName} ${e.id || e.className}> ${e.textContent?.slice(0, 24)}`;

  /** @param {Element | null} e @returns {boolean} */
  const scrolls = (e) =>
    !!e && !e.matches(".screen") && (/auto|scroll/.test(getComputedStyle(e).overflowX) || scrolls(e.parentElement));
  for (const control of [...document.querySelectorAll("button, input, select, summary, a[href]")].filter(shown)) {
    const target = (control.matches("[type=radio], [type=checkbox]") && control.closest("label")) || control;
    const { width, height, left, right } = target.getBoundingClientRect();
    if (Math.min(width, height) < leastSize - 0.01) faults.add(`${nameOf(target)} measures ${width} by ${height}`);
    if ((left < -1 || right > innerWidth + 1) && !scrolls(target)) faults.add(`${nameOf(target)} is off the screen`);
  }

  // A canvas turns any CSS colour into numbers.
  const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  /** @param {[string, number][]} coats each a colour and its opacity, from the bottom */
  function luminance(coats) {
    for (const [fillStyle, globalAlpha] of coats) Object.assign(pixel, { fillStyle, globalAlpha }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map((n) =>
      n <= 10 ? n / 255 / 12.92 : ((n / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }
  /** @param {Element} element @param {string} color */
  function check(element, color) {
    /** @type {Element[]} */
    const line = [];
    for (let e = /** @type {Element | null} */ (element); e && e !== document.body; e = e.parentElement) line.unshift(e);
    /** @type {[string, number][]} */
    const coats = [];
    if (line.some((e) => e.getAnimations().length > 0 && getComputedStyle(e).opacity !== "1")) return; // it is fading
    let opacity = 1;
    for (const style of line.map((e) => getComputedStyle(e))) {
      opacity *= Number(style.opacity);
      coats.push([style.backgroundColor, opacity]);
    }
    // A game may draw anything under a panel. Elsewhere the page's own gradient is the ground.
    for (const ground of element.closest(".match") ? ["#000", "#fff"] : ["#0b1018", "#1d2c46"]) {
      const [back, front] = [luminance([[ground, 1], ...coats]), luminance([[color, opacity]])];
      const contrast = (Math.max(back, front) + 0.05) / (Math.min(back, front) + 0.05);
      if (contrast < leastContrast) faults.add(`${nameOf(element)} has a contrast of ${contrast.toFixed(2)} over ${ground}`);
    }
  }
  for (const element of [...document.body.querySelectorAll("*")].filter(shown)) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (hasText || element.matches("select, input:not([type=radio], [type=checkbox], [type=range])"))
      check(element, getComputedStyle(element).color);
    if (element.matches("[placeholder]")) check(element, getComputedStyle(element, "::placeholder").color);
  }
  return [...faults];
})();
