// What has happened, newest first. Each attack opens to its sums and dice.

import { html } from "../dom.js";
import { gameChannel } from "./game.js";
import { button, refill } from "./parts.js";

const FIRST_SHOWN = 10;

const entries = html("ol", { class: "plain" });
const earlier = button("Earlier", showMore);
export const logPanel = html("section", { class: "panel", id: "log" }, html("header", {}, html("h2", {}, "The log")), entries, earlier);

let last = FIRST_SHOWN;

const ask = gameChannel("log", logPanel, ({ actions = [] }) => {
  refill(entries, actions, () => actions.map((action) => html("li", { value: action.number }, logged(action))));
  earlier.hidden = !(actions.at(-1)?.number > 1);
  logPanel.hidden = actions.length === 0;
});

function showMore() {
  last *= 3;
  ask({ last });
}

let shownAt = null;

/** A long log would slow every tap, so it folds up again when the game moves on. */
export function drawLog(board) {
  if (shownAt !== board.actions) last = FIRST_SHOWN;
  shownAt = board.actions;
  ask({ last });
}

export function logged({ says, dice, working }) {
  if (working.length === 0) return html("p", { class: "logged" }, says);
  const summary = html("summary", {}, says, dice && html("small", {}, ` Dice: ${dice}`));
  return html("details", { class: "logged" }, summary, working.map((line) => html("p", {}, line)));
}
