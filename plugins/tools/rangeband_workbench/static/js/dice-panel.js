// The dice of a shot: rolled by a seed, or typed and tapped in from the table.

import { channel } from "./api.js";
import { createDicePad } from "./dice-pad.js";
import { fill, html, setValue } from "./dom.js";
import { failed, reasonOf } from "./notices.js";
import { renderReport } from "./report/report.js";
import { state, update } from "./state.js";

const SEEDS = 1e9;
const MOST_FACES = 20; // A larger die is quicker typed.

/**
 * Fills `panel`, and gives a function that draws it for a question. `keys` name the state's `dice` and `seed`.
 * A seed hides the typed dice, but never takes them away. `shown(answer)` hears of each answer.
 */
export function createDicePanel(panel, keys, shown = () => {}) {
  const setDice = (dice) => update({ [keys.dice]: dice, [keys.seed]: "" });
  const newSeed = () => update({ [keys.seed]: `${Math.floor(Math.random() * SEEDS)}` });
  const roll = html("button", { class: "primary roll", onclick: newSeed }, "Roll");
  const field = html("input", { id: keys.dice, autocomplete: "off", autocapitalize: "off", oninput: () => setDice(field.value) });
  const label = html("label", { for: keys.dice }, "Or type the dice from the table");
  const typedAgain = html("button", { onclick: () => update({ [keys.seed]: "" }) }, "Use the table's dice");
  const pad = createDicePad(setDice, MOST_FACES);
  const result = html("div", { class: "rolled", role: "status" });
  const controls = html("div", { class: "roll-controls" }, roll, html("div", { class: "field" }, label, field));
  fill(panel, html("header", {}, html("h2", {}, "The dice"), typedAgain), controls, pad.element, result);
  let wanted = null;

  const ask = channel("roll", panel, (answer) => {
    const badDice = ["dice", "seed"].includes(answer.about);
    field.ariaInvalid = badDice ? "true" : null;
    roll.disabled = Boolean(answer.no_shot);
    wanted = answer.wanted;
    pad.draw(wanted, state[keys.dice]);
    if (failed(answer)) fill(result, !answer.no_shot && html("p", { class: "bad" }, reasonOf(answer)));
    else fill(result, answer.report && renderReport(answer.report, ({ kind }) => kind !== "StandIns"));
    shown(answer);
  });

  return (question) => {
    const [dice, seed] = [state[keys.dice], state[keys.seed]];
    setValue(field, dice);
    field.classList.toggle("muted", Boolean(seed));
    typedAgain.hidden = !seed;
    pad.element.hidden = Boolean(seed);
    pad.draw(wanted, dice);
    ask({ ...question, dice: seed ? "" : dice, seed });
  };
}
