// Beginning a game from a roster, or opening one from a file.

import { ask } from "../api.js";
import { rosters } from "../cards.js";
import { fill, html } from "../dom.js";
import { openFile, stem } from "../files.js";
import { chooseRuleset, chooseView } from "../header.js";
import { rules } from "../house.js";
import { problem } from "../notices.js";
import { button, refill } from "../parts.js";
import { state, update } from "../state.js";
import { games, nameOfRulesInForce, opening, rulesOf } from "./game.js";

const IS_A_GAME = /^\s*["']?format["']?\s*=/m;

const choices = html("div", { class: "rosters" });
const onMap = html("input", { type: "checkbox", checked: true });
const mapChoice = html("label", { class: "helps" }, onMap, "Stand the units on a map, which gives the distances");
const trouble = html("div", { role: "alert" });
const cancel = button("Back to the game", () => showStart(false));
const others = html(
  "div",
  { class: "buttons" },
  button("Make a roster", () => chooseView("cards")),
  button("Open a roster or a game…", () => openFile((text, file) => openText(text, stem(file)))),
);
export const startPanel = html(
  "section",
  { class: "panel", id: "start", "aria-busy": "false" },
  html("header", {}, html("h2", {}, "Start a game"), cancel),
  [choices, mapChoice, others, trouble],
);

let asked = false;

export const isStarting = () => asked || !games.current;

export function showStart(shown = true) {
  asked = shown;
  fill(trouble);
  update({});
}

export function drawStart(form) {
  const kept = rosters.listed.filter(({ deleted }) => !deleted).map(({ name, text }) => ({ name, text }));
  const offered = kept.length > 0 ? kept : [{ name: "", text: form.roster }];
  const choice = ({ name, text }) => button(`Start with ${name || "two sample units"}`, () => start(text, name), { class: "primary" });
  refill(choices, offered, () => offered.map(choice));
  mapChoice.hidden = !form.map;
  cancel.hidden = !games.current;
}

/** A file may be a game, or a roster to start one from. */
export async function openText(text, name) {
  if (!IS_A_GAME.test(text)) return start(text, name);
  const game = await whileBusy(opening(text));
  if (game.error) return refuse(game);
  add(text, name, rulesOf(game)?.ruleset ?? state.ruleset);
}

async function start(roster, name) {
  const file = rules().house.trim() && nameOfRulesInForce();
  const game = await whileBusy(ask("start-game", { ...rules(), text: roster, file, on_map: onMap.checked }));
  if (game.error) return refuse(game);
  add(game.text, `${game.title || name} game`.trim(), game.ruleset);
}

async function whileBusy(answer) {
  Object.assign(startPanel, { inert: true, ariaBusy: "true" });
  await answer;
  Object.assign(startPanel, { inert: false, ariaBusy: "false" });
  return answer;
}

function refuse(answer) {
  showStart();
  fill(trouble, problem(answer));
}

function add(text, name, ruleset) {
  if (ruleset !== state.ruleset) chooseRuleset(ruleset);
  games.add(text, name === "game" ? games.title : name);
  showStart(false);
}
