import { button, el, fill, icon, title } from "./dom.js";
import { tipList, tipsOf } from "./help.js";
import { isFree } from "./keyboard.js";
import { loadButton, saveMatch } from "./saves.js";

/** @import {Match} from "./match.js" */

const icons = {
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  sound: "M4 9v6h4l5 4V5L8 9zM17 9a4 4 0 0 1 0 6",
  muted: "M4 9v6h4l5 4V5L8 9zM17 10l4 4M21 10l-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
};
const zoomStep = 1.4;

/** Gives a match pause, speed, sound and the menu, as buttons and as keys that its game leaves free. @param {Match} match */
export function addToolbar(match) {
  const { app, camera, info } = match;
  const togglePause = () => match.setPace({ paused: !match.pace.paused });
  const shiftSpeed = (/** @type {number} */ by, wrap = false) => {
    const { speeds, pace } = match;
    const next = speeds.indexOf(pace.speed) + by;
    match.setPace({ speed: speeds[wrap ? next % speeds.length : next] ?? pace.speed });
  };
  const toggleSound = () => {
    app.speaker.toggle();
    refresh();
  };
  const labelled = (/** @type {string} */ id, /** @type {string} */ label) => ({ id, title: label, "aria-label": label });
  const pause = button("", togglePause, { ...labelled("pause", "Pause (P)"), hidden: info.shared });
  const speed = button("", () => shiftSpeed(1, true), { ...labelled("speed", "Speed ([ and ])"), hidden: info.shared });
  const sound = button("", toggleSound, labelled("sound", "Sound (M)"));
  const notice = el("div", { role: "status" });
  function refresh() {
    fill(pause, icon(match.pace.paused ? icons.play : icons.pause));
    fill(speed, `${match.pace.speed}×`);
    fill(sound, icon(app.speaker.muted ? icons.muted : icons.sound));
    fill(notice, match.pauseNote ?? "Paused");
    notice.className = match.pauseNote ? "paused note" : "paused";
    notice.hidden = !match.pace.paused || info.kind !== "local" || !!match.ending || match.pauseNote === "";
  }
  refresh();
  match.toolbar.append(
    pause,
    speed,
    sound,
    button(icon(icons.menu), () => showMenu(match), labelled("menu", "Menu and help (H)")),
  );
  match.panels.append(notice);
  if (info.playing) match.panels.append(el("div", "hint card", tipList(tipsOf(match.game.keys))));
  for (const type of ["pace", "end"]) match.on(type, refresh);

  /** @type {Record<string, () => void>} */
  const keys = {
    KeyP: togglePause,
    PadStart: () => (info.shared || match.ending ? showMenu(match) : togglePause()),
    PadBack: () => showMenu(match),
    KeyM: toggleSound,
    KeyH: () => showMenu(match),
    BracketLeft: () => shiftSpeed(-1),
    BracketRight: () => shiftSpeed(1),
    Minus: () => camera.zoomBy(1 / zoomStep),
    Equal: () => camera.zoomBy(zoomStep),
    Home: () => camera.reset(),
  };
  match.on("key", (key) => match.devices.taken.keys.has(key) || keys[key]?.());
  const pauseIfHidden = () => document.hidden && info.kind === "local" && match.setPace({ paused: true });
  document.addEventListener("visibilitychange", pauseIfHidden, { signal: match.signal });
}

/** @param {Match} match */
function showMenu(match) {
  const { app, game, info, devices } = match;
  if (match.ending) return app.showResults(match, match.ending);
  const { paused } = match.pace;
  const resume = () => {
    app.show();
    match.setPace({ paused });
  };
  match.setPace({ paused: true });
  const { taken } = devices;
  const free = (/** @type {string[]} */ ...characters) => characters.filter((typed) => isFree(typed, taken.keys));
  const selects = taken.keys.has("MouseLeft");
  const page = [
    { label: "Zoom", keys: ["Wheel", ...free("-", "+")], touch: taken.left ? undefined : "Pinch" },
    ...(taken.left
      ? []
      : [
          {
            label: "Look around",
            keys: [selects ? "Middle drag" : "Drag", "KeyW KeyA KeyS KeyD"],
            touch: selects ? "Two fingers" : "Drag",
          },
        ]),
    { label: "Reset the camera", keys: ["Home"] },
    ...(info.shared
      ? []
      : [
          { label: "Pause", keys: [...free("P"), "PadStart"] },
          { label: "Slower, faster", keys: free("[", "]") },
        ]),
    { label: "This menu", keys: [...free("H"), "PadBack"] },
    { label: "Sound", keys: free("M") },
  ];
  const actions = el(
    "div",
    "actions",
    button(info.shared ? "Back to the match" : "Resume", resume, { id: "resume", className: "primary" }),
    ...(info.kind === "local" ? [button("Save", () => saveMatch(match), { id: "save" }), ...loadButton(app, resume)] : []),
    button(info.kind === "local" ? "End the match" : "Leave", () => app.link.send("stop"), { id: "stop" }),
  );
  const own = info.playing ? [...tipsOf(game.keys), ...(game.module.tips ?? [])] : [];
  const goal = el("p", {}, game.module.goal ?? game.summary);
  const sheet = el("section", "sheet", el("h1", {}, title(game.name)), goal, actions, tipList([...own, ...page]));
  match.emit("menu", sheet);
  app.show(sheet, resume);
}
