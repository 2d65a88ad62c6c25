// The shot in hand: who fires at whom, its sum, its odds and its dice.

import { html } from "../dom.js";
import { failed, problem } from "../notices.js";
import { blocksOf, renderBlock } from "../report/report.js";
import { update } from "../state.js";
import { answerDice, diceTray, drawDice, isFiring } from "./dice.js";
import { act, gameChannel } from "./game.js";
import { aim, inputsOfOrder, isReady, order, setOrder } from "./order.js";
import { button, refill } from "./parts.js";
import { drawShotForm, resetShotForm, shotForm } from "./shot-form.js";
import { drawSpray, sprayButton, sprayForm } from "./spray.js";

const heading = html("h2");
const aimButton = button("Aim", () => aim(order().shooter, order().target));
const close = button("×", () => setOrder(), { class: "icon", "aria-label": "Put the shot away" });
const trouble = html("div", { role: "status" });
const headline = html("div", { class: "report" });
const working = html("div", { class: "report", id: "play-working" });
const spread = html("div", { class: "report" });
const odds = html("div", { id: "play-odds" }, headline, working, spread);
export const sheet = html(
  "section",
  { class: "panel", id: "sheet-of-shot", "aria-label": "The shot", hidden: true },
  html("header", {}, heading, html("div", { class: "buttons" }, aimButton, sprayButton, close)),
  html("div", { class: "scrolls" }, sprayForm, shotForm, trouble, odds),
  diceTray,
);

let answer = {};
let chances = {};

const isAboutTheOrder = ({ inputs }) => isReady() && inputs.shooter === order().shooter;

const askOrder = gameChannel("order", sheet, (found, question, latest) => {
  if (!latest) return;
  answer = { ...found, question };
  if (isAboutTheOrder(question)) answerDice(found, question.dice);
  update({});
});

const askOdds = gameChannel("order-odds", odds, (found, question, latest) => {
  if (!latest) return;
  chances = { ...found, question };
  update({});
});

/** Gives what the map shows of the shot. */
export function drawSheet(board) {
  sheet.hidden = !isReady();
  if (sheet.hidden) {
    resetShotForm();
    return {};
  }
  const { shooter, target, also = [], spray, dice } = order();
  const inputs = inputsOfOrder(board);
  const current = (found) => (found.question && isAboutTheOrder(found.question) ? found : {});
  const [shot, chance] = [current(answer), failed(current(answer)) ? {} : current(chances)];
  if (!isFiring()) askOrder({ inputs, dice });
  if (!isFiring()) askOdds({ inputs });
  heading.textContent = spray ? `${shooter} sprays` : `${shooter} → ${[target, ...also].join(", ")}`;
  aimButton.hidden = !board.aims || !target;
  drawSpray(board, shot.ruler);
  const blamed = drawShotForm(board, shot);
  const { error, refused, about, in_house: inHouse } = blamed ? {} : shot;
  refill(trouble, { error, refused, about, in_house: inHouse, shooter, measured: "distance" in inputs }, explain);
  drawReports(shot, chance);
  drawDice(board);
  return { shapes: shot.shapes, rings: shot.ruler?.bands, chances: chance.targets };
}

function explain(failure) {
  const { error, refused, about, shooter, measured } = failure;
  if (error && about === "distance" && !measured) return html("p", { class: "said muted" }, "How far is it?");
  const isEmpty = refused?.rule === "ammo";
  return problem(failure, isEmpty && button("Reload", () => act("reload", { unit: shooter }).then((done) => done && setOrder())));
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
