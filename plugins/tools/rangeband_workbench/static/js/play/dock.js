// What stays under the thumb: the last action, undo, redo and the clock.

import { html } from "../dom.js";
import { button, refill } from "../parts.js";
import { canTakeBack, takeBack } from "./dice.js";
import { act, games } from "./game.js";
import { logged } from "./log.js";
import { isReady, order } from "./order.js";
import { sheet } from "./sheet.js";

const told = html("div", { id: "latest", role: "status" });
const latest = html("div", { class: "latest" }, takeBack, told);
const undo = button("Undo", () => games.undo(), { title: "Ctrl+Z" });
const redo = button("Redo", () => games.redo(), { title: "Ctrl+Shift+Z" });
const next = button("", () => act("advance", { by: 1 }), { class: "next" });
const skip = button("", () => act("advance", { by: Number(skip.value) }), { title: "On to the next thing that happens" });
const steps = html("div", { class: "row steps-of-play" }, undo, redo, next, skip);
export const dock = html("div", { class: "dock" }, sheet, latest, steps);

export function drawDock(board) {
  const { shooter, aiming } = order();
  const [action] = board.log;
  const hint = shooter ? `${shooter} ${aiming ? "aims" : "fires"}: tap the target.` : !action && "Tap a shooter, then its target.";
  refill(told, { hint, action }, () => (hint ? html("p", { class: "logged muted" }, hint) : logged(action)));
  latest.hidden = isReady();
  takeBack.hidden = Boolean(shooter) || !canTakeBack();
  undo.disabled = board.actions === 0;
  redo.disabled = !board.can_redo;
  next.textContent = `Next ${board.tick}`;
  next.classList.toggle("primary", board.yet_to_act.length === 0);
  Object.assign(skip, { value: board.skip, hidden: board.skip < 2, textContent: `+${board.skip}` });
}
