// The shot in hand: who fires at whom, its sum, its odds and its dice.

import { html } from "../dom.js";
import { failed } from "../notices.js";
import { button, refill } from "../parts.js";
import { blocksOf, renderBlock } from "../report/report.js";
import { update } from "../state.js";
import { diceAreComplete, diceTray, drawDice, isFiring } from "./dice.js";
import { gameChannel, opened } from "./game.js";
import { aim, inputsOfOrder, isReady, order, setOrder, typedDistance } from "./order.js";
import { drawShotForm, resetShotForm, shotForm } from "./shot-form.js";
import { drawSpray, sprayButton } from "./spray.js";

const heading = html("h2");
const aimButton = button("Aim", () => aim(order().shooter, order().target, typedDistance()));
const close = button("×", () => setOrder(), { class: "icon", "aria-label": "Put the shot away" });
const headline = html("div", { class: "report" });
const working = html("div", { class: "report", id: "play-working" });
const spread = html("div", { class: "report" });
const odds = html("div", { id: "play-odds" }, headline, working, spread);
const scrolls = html("div", { class: "scrolls" }, shotForm, odds);
export const sheet = html(
  "section",
  { class: "panel", id: "sheet-of-shot", "aria-label": "The shot", hidden: true },
  html("header", {}, heading, html("div", { class: "buttons" }, aimButton, sprayButton, close)),
  scrolls,
  diceTray,
);

let answer = {};
let chances = {};

/** While the rest of an order is typed, the last answer about these units stays in sight. */
function isAboutTheOrder({ key, inputs }) {
  const { shooter, target } = order();
  return isReady() && key === opened()?.key && inputs.shooter === shooter && [inputs.target ?? target].flat()[0] === target;
}

const askOrder = gameChannel("order", sheet, (found, question, latest) => {
  if (!latest) return;
  answer = { ...found, question };
  if (found.complete && isAboutTheOrder(question)) diceAreComplete(question.dice);
  update({});
});

const askOdds = gameChannel("order-odds", odds, (found, question, latest) => {
  if (!latest) return;
  chances = { ...found, question };
  update({});
});

/** Gives what the map shows of the shot. */
export function drawSheet(board) {
  if (!isReady() && !sheet.hidden) {
    scrolls.scrollTop = 0;
    resetShotForm();
  }
  sheet.hidden = !isReady();
  if (sheet.hidden) return {};
  const { shooter, target, also = [], spray, dice } = order();
  const inputs = inputsOfOrder();
  const current = (found) => (found.question && isAboutTheOrder(found.question) ? found : {});
  const [shot, chance] = [current(answer), failed(current(answer)) ? {} : current(chances)];
  if (!isFiring()) {
    askOrder({ inputs, dice });
    askOdds({ inputs });
  }
  heading.textContent = spray ? `${shooter} sprays` : `${shooter} → ${[target, ...also].join(", ")}`;
  aimButton.hidden = !board.aims || !target;
  drawSpray(board, shot.ruler);
  drawShotForm(board, shot);
  drawReports(shot, chance);
  drawDice(shot);
  return { shapes: shot.shapes, rings: shot.ruler?.bands, chances: chance.targets };
}

/** The chance to hit comes first, then the sum behind it, and the rest of the odds last. */
function drawReports(shot, chance) {
  const blocks = chance.report ? blocksOf(chance.report) : [];
  const isHeadline = ({ kind }) => kind === "Chance";
  const render = (each) => each.map(renderBlock);
  const said = [...(shot.notes ?? []), chance.error].filter(Boolean).map((text) => ({ kind: "Text", role: "note", text }));
  const sums = shot.working ? blocksOf(shot.working).filter(({ kind }) => kind !== "StandIns") : [];
  refill(headline, blocks.filter(isHeadline), render);
  refill(working, [...sums, ...said], render);
  refill(spread, blocks.filter((block) => !isHeadline(block)), render);
}
