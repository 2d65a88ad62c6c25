// A rolled shot: every die, what it did, and the result.

import { byId, fill, html } from "../dom.js";
import { failed } from "../notices.js";

export function drawRoll(answer, question) {
  const badDice = ["dice", "seed"].includes(answer.about);
  byId("dice").ariaInvalid = badDice ? "true" : null;
  if (failed(answer)) fill(byId("rolled"), badDice && html("p", { class: "bad" }, answer.error));
  else if (answer.wanted) fill(byId("rolled"), html("p", { class: "wanted" }, question.dice.trim() ? "Next, roll " : "First, roll ", html("strong", {}, answer.wanted)));
  else fill(byId("rolled"), rolled(answer));
}

function rolled({ hit, measures, targets, steps, more_steps: more, seed }) {
  const total = ({ name, label, text }) => html("span", { "data-measure": name }, label, " ", html("strong", {}, text));
  const target = (each) => html("li", {}, html("strong", {}, `${each.name}: `), each.measures.map(({ label, text }) => `${label} ${text}`).join(", "));
  return [
    html("p", { class: `result ${hit ? "hit" : ""}` }, measures.map(total)),
    targets.length > 1 && html("ul", { class: "plain" }, targets.map(target)),
    html("ol", { class: "steps", tabindex: 0, "aria-label": "Every die", "aria-live": "off" }, steps.map(step)),
    html("p", { class: "notes" }, more > 0 && `And ${more.toLocaleString("en")} more rolls. `, seed && `Seed ${seed} repeats this roll.`),
  ];
}

function step({ attack, rolls, note, hit }) {
  const outcome = html("span", { class: hit ? "outcome good" : "outcome" }, note);
  return html("li", {}, attack && html("span", { class: "attack" }, attack), rolls.map(thrown), note && outcome);
}

function thrown({ label, dice, faces, total }) {
  const added = total !== null && `${faces}` !== `${total}` && `= ${total}`;
  const shown = faces.map((face) => html("span", { class: "die" }, `${face}`));
  return html("span", { class: "throw" }, html("small", {}, `${label} ${dice}`), shown, added);
}
