// What has happened, newest first. Each attack opens to its sums and dice.

import { fill, html } from "../dom.js";
import { button } from "../parts.js";
import { gameChannel, opened } from "./game.js";

const MORE = 4; // Times as many, for each tap on Earlier.

const entries = html("ol", { class: "plain" });
const earlier = button("Earlier", () => ask({ last: entries.children.length * MORE }));
export const logPanel = html("section", { class: "panel", id: "log" }, html("header", {}, html("h2", {}, "The log")), entries, earlier);

let shownFor = null;

const ask = gameChannel("log", logPanel, ({ log }, { key }) => log && key === opened()?.key && show(log));

function show(actions) {
  fill(entries, actions.map((action) => html("li", { value: action.number }, logged(action))));
  earlier.hidden = !(actions.at(-1)?.number > 1);
  logPanel.hidden = actions.length === 0;
}

/** A long log would slow every tap, so it folds up again when the game moves on. */
export function drawLog(board) {
  if (shownFor !== board) show(board.log);
  shownFor = board;
}

export function logged({ says, dice, working }) {
  if (working.length === 0) return html("p", { class: "logged" }, says);
  const summary = html("summary", {}, says, dice && html("small", {}, ` Dice: ${dice}`));
  return html("details", { class: "logged" }, summary, working.map((line) => html("p", {}, line)));
}
