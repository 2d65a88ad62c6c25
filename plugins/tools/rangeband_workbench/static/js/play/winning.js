// "Who is winning?": the odds of the whole fight, from how the game stands.

import { fill, html } from "../dom.js";
import { createForm } from "../form.js";
import { problem } from "../notices.js";
import { renderReport } from "../report/report.js";
import { gameChannel } from "./game.js";
import { createDialog } from "./parts.js";

const holder = html("div", { id: "winning-form" });
const result = html("div", { role: "status" });
const { element, heading } = createDialog("winning", holder, result);
heading.textContent = "Who is winning?";
export const winningDialog = element;

let distance = "";
let unit = "";

const form = createForm(holder, (_, text) => {
  distance = text;
  ask({ distance });
});

const ask = gameChannel("winning", element, (answer) => {
  form.draw(answer.fields ?? [], { distance }, unit);
  const report = answer.report && renderReport(answer.report);
  fill(result, report || (!form.blame(answer) && problem(answer)));
  if (report) form.blame({});
});

export function showWinning() {
  element.showModal();
  ask({ distance });
}

export function drawWinning(board) {
  [unit] = board.distance_units;
  if (element.open) ask({ distance });
}
