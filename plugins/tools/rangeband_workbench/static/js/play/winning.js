// "Who is winning?": the odds of the whole fight, from how the game stands.

import { fill, html } from "../dom.js";
import { createForm } from "../form.js";
import { problem } from "../notices.js";
import { createDialog } from "../parts.js";
import { renderReport } from "../report/report.js";
import { gameChannel } from "./game.js";

const holder = html("div", { id: "winning-form" });
const result = html("div", { role: "status" });
export const winningDialog = createDialog("winning", "Who is winning?", holder, result);

let distance = "";
let unit = "";

const form = createForm(holder, (_, text) => {
  distance = text;
  ask({ distance });
});

const ask = gameChannel("winning", winningDialog, (answer) => {
  form.draw(answer.fields ?? [], { distance }, unit);
  const report = answer.report && renderReport(answer.report);
  fill(result, report || (!form.blame(answer) && problem(answer)));
  if (report) form.blame({});
});

export function showWinning() {
  winningDialog.showModal();
  ask({ distance });
}

export function drawWinning(board) {
  [unit] = board.distance_units;
  if (winningDialog.open) ask({ distance });
}
