import { button, el } from "isotick/dom.js";
import { tipList, tipsOf } from "isotick/help.js";
import { field } from "isotick/start.js";
import { grouped } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** Asks which seat to play on in, and then does so. @param {Session} session */
export function showTakeOver(session) {
  const { app, about, match } = session;
  if (session.atPresent) return;
  session.seek(session.tick);
  const first = about.hasView && about.seats.length > 0 ? about.seat || 1 : 0;
  const names = ["Nobody: watch", ...about.seats];
  const seat = el("select", { id: "seat" }, ...names.map((name, i) => el("option", { value: i, selected: i === first }, name)));
  const cancel = () => app.show();
  const confirm = () => {
    app.show();
    session.ask("take", Number(seat.value));
  };
  const fate = about.live ? "The match that you came from ends, and keeps its recording." : "The replay stays as it is.";
  const sheet = el(
    "section",
    "sheet",
    el("h1", {}, `Take over at tick ${grouped(session.tick)}`),
    el("p", {}, `A new match goes on from this state, into a recording of its own. ${fate}`),
    about.seats.length > 0 && field("Play as", "The autopilot has the other seats", seat),
    first > 0 && tipList([...tipsOf(match.game.keys), ...(match.game.module.tips ?? [])]),
    el("div", "actions", button("Play on", confirm, { id: "play-on", className: "primary" }), button("Cancel", cancel)),
  );
  app.show(sheet, cancel);
}
