// Kickoff on the page: the choice of difficulty, a rink that fits the screen, and a start that waits for the player.
import { onTouchScreen } from "isotick/help.js";

/** @import {GameModule} from "isotick/app.js" */
/** @import {Match} from "isotick/match.js" */

export const goal = "Drive the puck into the other team's goal. Dash to hit it hard.";

/** @type {GameModule["options"]} */
export const options = {
  difficulty: {
    choices: { easy: "Slow, and never dashes", medium: "A fair match", hard: "Full speed" },
    first: "easy",
  },
};

/** @param {Match} match */
export function begin(match) {
  // On an upright screen the rink stands on end, and the player attacks upwards.
  match.on("scene", () => (match.camera.upward = teamOf(match) === "Orange" ? "left" : "right"));
  if (match.info.kind === "local" && match.info.playing) awaitFirstMove(match);
}

/** @param {Match} match */
const teamOf = ({ scene }) => scene.record("car", scene.seat)?.text;

/** A match against the autopilot stands still until its player has found the controls. @param {Match} match */
function awaitFirstMove(match) {
  const [first, waiting] = [new AbortController(), new AbortController()];
  const stick = onTouchScreen() ? "Drag your left thumb" : "Drive";
  const hold = () => {
    const side = match.camera.quarters ? "at the top" : `on the ${match.camera.upward}`;
    const note = `You are ${teamOf(match)}. Score ${side}.\n${stick} to start.`;
    if (note !== match.pauseNote) match.hold(note);
  };
  const start = () => {
    first.abort(); // a tick may still slip in before the pause
    if (match.scene.tick === 0 && !waiting.signal.aborted) hold();
    else waiting.abort();
  };
  match.on("scene", start, first.signal);
  match.on("frame", () => match.pauseNote && hold(), waiting.signal); // the screen may have turned
  match.on("pace", ({ paused }) => paused || waiting.abort(), waiting.signal);
  match.on(
    "input",
    (input) => (input.move_x || input.move_y) && !match.app.covered && match.setPace({ paused: false }),
    waiting.signal,
  );
}
