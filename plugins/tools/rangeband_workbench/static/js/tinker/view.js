// Tinker: a house rule's text, beside a chart of what it changes.

import { channel } from "../api.js";
import { createDocumentBar } from "../documents/bar.js";
import { byId, fill, html, plural } from "../dom.js";
import { createEditor } from "../editor.js";
import { house } from "../house.js";
import { failed, problem } from "../notices.js";
import { createShotForm } from "../shot-form.js";
import { state } from "../state.js";
import { createAdding, offerGallery } from "./adding.js";
import { clearChart, drawChart } from "./chart.js";
import { drawChoices } from "./choices.js";
import { createStock } from "./stock.js";

const editor = createEditor("house", house);
const bar = createDocumentBar(house, { more: { "New game from the gallery…": offerGallery } });
const inputs = createShotForm(byId("tinker-inputs"), "tinker-form");
const stock = createStock(editor.reveal);
const drawAdding = createAdding(() => editor.reveal(Infinity));
const found = { review: {}, chart: {}, examples: {} };
let shownGame = null;

byId("house-bar").append(bar.element);
byId("house-comment").addEventListener("click", editor.toggleComment);

/** A function that asks one of the questions that the status is made from. */
function statusFrom(name, key, panel, also = () => {}) {
  return channel(name, byId(panel), (answer, question) => {
    if (question.ruleset !== state.ruleset) return;
    found[key] = answer;
    drawStatus();
    also(answer, question);
  });
}

const askReview = statusFrom("house", "review", "house-status", (answer, { ruleset, house: text }) => {
  if (answer.stock) stock.show(answer.stock);
  if (answer.examples) askExamples({ ruleset, house: text });
});
const askExamples = statusFrom("examples", "examples", "house-examples");
const askChart = statusFrom("chart", "chart", "chart-panel", (answer) => {
  const elsewhere = answer.in_house && (answer.mistakes || found.review.mistakes?.length > 0);
  fill(byId("chart-problem"), !inputs.blame(answer) && !elsewhere && problem({ ...answer, in_house: false }));
  const stale = failed(answer);
  if (!stale) drawChart(answer);
  if (!stale) byId("values").placeholder = answer.usual ?? "";
  byId("chart").classList.toggle("stale", stale);
  byId("chart-stale").hidden = !stale || !byId("chart").hasChildNodes();
});

function drawStatus() {
  const { review, chart, examples } = found;
  const mistakes = [review.error && [{ message: review.error }], review.mistakes, chart.mistakes].find((list) => list?.length) ?? [];
  const changes = review.changes?.length ? html("ul", {}, review.changes.map(editor.remark)) : " It changes nothing yet.";
  editor.report(mistakes, [html("strong", { class: "good" }, "No mistakes."), changes]);
  fill(byId("house-examples"), !mistakes.length && review.examples > 0 && examplesTold(examples));
}

function examplesTold({ count, failures, error, in_house: inHouse }) {
  if (error) return !inHouse && html("p", { class: "bad" }, error);
  if (!count) return null;
  if (!failures.length) return html("p", { class: "good" }, `${plural(count, "example")} ${count === 1 ? "holds" : "hold"}.`);
  return html("ul", { class: "bad plain" }, failures.map(editor.remark));
}

function draw(form) {
  if (shownGame !== (shownGame = form.ruleset)) clearChart();
  house.starter = form.template;
  bar.draw();
  editor.draw();
  inputs.draw(form);
  drawAdding(form);
  const rules = { ruleset: state.ruleset, house: house.text };
  askReview({ ...rules, ...stock.question() });
  askChart({ ...rules, inputs: state.inputs, ...drawChoices(form) });
}

export const tinkerView = { name: "tinker", title: "Tinker", element: byId("tinker"), kind: house, draw };
