// A shot's dice: rolled, or tapped in from the table. The last die that is tapped records the shot.

import { createDicePad } from "../dice-pad.js";
import { fill, html, setValue } from "../dom.js";
import { failed } from "../notices.js";
import { button } from "../parts.js";
import { act, games } from "./game.js";
import { changeOrder, inputsOfOrder, order, setOrder } from "./order.js";

let tapped = null; // The dice as the pad last left them.
let beforeTheTap = "";
let firing = false;
let lastTapped = null; // The shot that the pad last recorded, less its last die, and the game's text after it.

const pad = createDicePad((dice) => {
  [beforeTheTap, tapped] = [order().dice, dice];
  changeOrder({ dice });
});
const roll = button("Roll", fire, { class: "primary roll" });
const typed = html("input", {
  "aria-label": "The table's dice",
  placeholder: "or the table's dice",
  autocomplete: "off",
  autocapitalize: "off",
  oninput: () => changeOrder({ dice: typed.value }),
  onkeydown: ({ key }) => key === "Enter" && typed.value.trim() && roll.click(),
});
const trouble = html("p", { class: "trouble", role: "status" });
export const diceTray = html("div", { class: "tray" }, html("div", { class: "row" }, roll, typed), trouble, pad.element);

export const isFiring = () => firing;

/** `answer` is the latest about the order. */
export function drawDice(answer) {
  const { dice } = order();
  diceTray.hidden = failed(answer) && !dice;
  setValue(typed, dice);
  typed.scrollLeft = typed.scrollWidth;
  pad.draw(answer.wanted, dice);
  fill(trouble, answer.bad_dice);
  roll.textContent = dice.trim() || answer.complete ? "Record" : "Roll";
  roll.disabled = !(answer.complete || (answer.wanted && !dice.trim()));
}

/** Dice that were typed, or left from before a reload, wait for Record. */
export function diceAreComplete(dice) {
  if (dice === tapped && dice === order().dice) fire();
}

async function fire() {
  if (firing) return;
  const shot = order();
  const byPad = shot.dice === tapped && beforeTheTap.length < tapped.length;
  [firing, tapped] = [true, null];
  const fired = await act("attack", { inputs: inputsOfOrder(), ...(shot.dice.trim() && { dice: shot.dice }) });
  firing = false;
  if (!fired) return setOrder(shot);
  lastTapped = byPad ? { shot: { ...shot, dice: beforeTheTap }, text: games.text } : null;
  setOrder();
}

/** The way back from the last die, which has already recorded its shot. */
export const takeBack = button("⌫ Take back", async () => {
  const { shot } = lastTapped;
  lastTapped = null;
  if (await act("undo")) setOrder(shot);
});

export const canTakeBack = () => lastTapped?.text === games.text;
