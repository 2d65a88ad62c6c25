// Shoot: the form, and beside it the ruler, the sum, the odds and the dice.

import { channel } from "../api.js";
import { byId, fill, html, option, setValue } from "../dom.js";
import { inputsForm } from "../form.js";
import { failed, notes, problem } from "../notices.js";
import { rules, state, update } from "../state.js";
import { drawOdds } from "./odds.js";
import { drawRoll } from "./roll.js";
import { drawRuler } from "./ruler.js";
import { sums } from "./sums.js";

const inputs = inputsForm("shoot-form", "inputs");
let examples = [];

const askShot = channel("shot", byId("working-panel"), (answer) => {
  inputs.blame(answer);
  fill(byId("shot-problem"), problem(answer, inputs.remedy(answer)));
  drawRuler(answer.ruler);
  const none = html("p", { class: "muted" }, "No shot, so no sum.");
  fill(byId("working"), failed(answer) ? none : [sums(answer), notes(answer.notes, answer.stand_ins)]);
  byId("roll").disabled = failed(answer);
});
const askOdds = channel("odds", byId("odds-panel"), drawOdds);
const askRoll = channel("roll", byId("roll-panel"), drawRoll);

byId("event").addEventListener("input", (event) => update({ event: event.target.value }));
byId("dice").addEventListener("input", (event) => update({ dice: event.target.value, seed: "" }));
byId("roll").addEventListener("click", () => update({ dice: "", seed: `${Math.floor(Math.random() * 1e9)}` }));
byId("glance").addEventListener("click", () => byId("odds-panel").scrollIntoView());
byId("examples").addEventListener("change", ({ target }) => {
  if (target.value) update({ inputs: examples[target.value].inputs, dice: "", seed: "" }, { step: true });
});

export function draw(form) {
  // A scene's inputs have the map. They appear here only if an address has filled them in.
  const fields = form.fields.filter((field) => !field.on_map || Object.hasOwn(state.inputs, field.name));
  inputs.draw(fields, state.inputs, form.unit);
  drawExamples(form);
  setValue(byId("event"), state.event);
  setValue(byId("dice"), state.dice);
  const names = form.measures.map(({ name }) => name);
  byId("event").placeholder = `e.g. ${names[1] ?? names[0]} >= 2`;
  byId("event-help").textContent = `It may use ${names.join(", ")}.`;
  const shot = { ...rules(), inputs: state.inputs };
  askShot(shot);
  askOdds({ ...shot, event: state.event, estimate: state.estimate });
  askRoll({ ...shot, dice: state.dice, seed: state.seed });
}

function drawExamples(form) {
  const select = byId("examples");
  if (examples !== form.examples) {
    examples = form.examples;
    fill(select, option("", "Examples…"), examples.map(({ name }, index) => option(index, name)));
    select.hidden = !examples.length;
  }
  const index = examples.findIndex((example) => example.inputs === state.inputs);
  setValue(select, index < 0 ? "" : `${index}`);
}
