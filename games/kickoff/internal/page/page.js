// Kickoff on the page: the choice of difficulty, and a start that waits for the player.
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

/** A match against the autopilot stands still until its player has found the controls. @param {Match} match */
export function begin(match) {
  if (match.info.kind !== "local" || !match.info.playing) return;
  const [first, waiting] = [new AbortController(), new AbortController()];
  const stick = onTouchScreen() ? "Drag your left thumb" : "Drive";
  const advice = onTouchScreen() && innerHeight > innerWidth ? "\nThe rink is largest on a wide screen." : "";
  const hold = () => {
    const team = match.scene.record("car", match.scene.seat)?.text;
    if (match.scene.tick === 0)
      match.hold(`You are ${team}. Score on the ${team === "Blue" ? "right" : "left"}.\n${stick} to start.${advice}`);
    else waiting.abort();
    first.abort();
  };
  match.on("scene", hold, first.signal);
  match.on("pace", ({ paused }) => paused || waiting.abort(), waiting.signal);
  match.on(
    "input",
    (input) => (input.move_x || input.move_y) && !match.app.covered && match.setPace({ paused: false }),
    waiting.signal,
  );
}
