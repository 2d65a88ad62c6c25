// Tinker: a house rule's text, beside a chart of what it changes.

import { channel } from "../api.js";
import { byId, fill, option, setValue } from "../dom.js";
import { createEditor } from "../editor.js";
import { openFile, saveFile, stem } from "../files.js";
import { inputsForm } from "../form.js";
import { failed, problem, replace } from "../notices.js";
import { state, update } from "../state.js";
import { clearChart, drawChart } from "./chart.js";

const editor = createEditor("house", (house) => update({ house, houseOff: false }));
const inputs = inputsForm("tinker-form", "inputs");
let form = null;

const text = () => state.house ?? form.template;

const askChart = channel("tinker", byId("chart-panel"), (answer, question) => {
  if (question.ruleset !== state.ruleset) return;
  const mistakes = answer.mistakes ?? (answer.about === undefined && answer.error ? [{ message: answer.error }] : []);
  editor.report(mistakes, "No mistakes.");
  inputs.blame(answer);
  fill(byId("chart-problem"), !mistakes.length && problem({ ...answer, in_house: false }));
  const stale = mistakes.length > 0 || failed(answer);
  if (!stale) drawChart(answer);
  byId("chart").classList.toggle("stale", stale);
  byId("chart-stale").hidden = !stale || !byId("chart").hasChildNodes();
});

byId("measure").addEventListener("change", (event) => update({ measure: event.target.value }));
byId("vary").addEventListener("change", (event) => update({ vary: event.target.value }));
byId("house-comment").addEventListener("click", editor.toggleComment);
byId("house-reset").addEventListener("click", () => replace({ house: null, houseOff: false }, "The house rule starts again."));
byId("house-open").addEventListener("click", () => openFile((house, name) => replace({ house, houseOff: false }, `Opened ${name}.`)));
byId("house-save").addEventListener("click", () => saveFile(`${stem(state.ruleset)}-house.toml`, text()));

export function draw(found) {
  if (form?.ruleset !== found.ruleset) clearChart();
  if (form !== found) {
    form = found;
    fill(byId("measure"), option("", "Chance of a hit"), form.measures.map(({ name, label }) => option(name, `Mean ${label.toLowerCase()}`)));
    fill(byId("vary"), form.fields.filter(({ varies }) => varies).map(({ name, label }) => option(name, label)));
  }
  const measure = choose(byId("measure"), state.measure, "");
  const vary = choose(byId("vary"), state.vary, "distance");
  editor.draw(text());
  inputs.draw(form.fields.filter((field) => !field.on_map), state.inputs, form.unit);
  askChart({ ruleset: state.ruleset, house: text(), inputs: state.inputs, measure, vary });
}

/** A choice that the house rule has taken away falls back to the usual one. */
function choose(select, wanted, usual) {
  setValue(select, [...select.options].some(({ value }) => value === wanted) ? wanted : usual);
  return select.value;
}
