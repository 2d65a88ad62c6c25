// Shoot: the form, and beside it the ruler, the sum, the odds and the dice.

import { channel } from "../api.js";
import { createDicePanel } from "../dice-panel.js";
import { byId, fill, html, setValue } from "../dom.js";
import { rules } from "../house.js";
import { failed, problem, reasonOf, tooLarge } from "../notices.js";
import { refill } from "../parts.js";
import { blocksOf, renderReport } from "../report/report.js";
import { createShotForm, givenInputs } from "../shot-form.js";
import { state, update } from "../state.js";
import { drawRuler } from "./ruler.js";

const inputs = createShotForm(byId("shoot-inputs"), "shoot-form");
const drawDice = createDicePanel(byId("roll-panel"), { dice: "dice", seed: "seed" });

const askShot = channel("shot", byId("working-panel"), (answer) => {
  fill(byId("shot-problem"), !inputs.blame(answer) && problem(answer));
  drawRuler(answer.ruler);
  fill(byId("working"), failed(answer) ? html("p", { class: "muted" }, "No shot, so no sum.") : renderReport(answer.report));
});

const askOdds = channel("odds", byId("odds-panel"), (answer) => {
  const shown = Boolean(answer.report);
  const [kind, tag] = answer.samples ? ["Estimate", "tag warn"] : ["Exact", "tag"];
  Object.assign(byId("odds-kind"), { hidden: !shown, textContent: kind, className: tag });
  const [hit, event] = shown ? blocksOf(answer.report).filter(({ kind }) => kind === "Chance") : [];
  drawEvent(event, answer.event_error);
  if (shown) {
    fill(byId("odds"), renderReport(answer.report, (block) => block !== event));
    fill(byId("glance"), hit.label, html("strong", {}, `${answer.samples ? "about " : ""}${hit.percent}`));
  } else {
    const reason = reasonOf(answer);
    fill(byId("odds"), reason ? html("p", { class: "muted" }, reason) : tooLarge(answer));
    fill(byId("glance"), html("span", {}, reason ?? "Too large for exact odds."));
  }
});

function drawEvent(event, error) {
  byId("event").ariaInvalid = error ? "true" : null;
  byId("event-chance").className = error ? "bad" : "";
  fill(byId("event-chance"), error ?? (event && [html("strong", {}, event.percent), html("small", {}, event.detail)]));
}

byId("event").addEventListener("input", (event) => update({ event: event.target.value }));
byId("glance").addEventListener("click", () => {
  const blamed = byId("shoot-form").querySelector(".blamed");
  (blamed ?? byId("odds-panel")).scrollIntoView();
});

function draw(form) {
  inputs.draw(form);
  fill(byId("given"), givenInputs(form));
  byId("ruler-panel").hidden = !form.has_range;
  setValue(byId("event"), state.event);
  const names = form.measures.map(({ name }) => name);
  byId("event").placeholder = `e.g. ${names[1] ?? names[0]} >= 2`;
  refill(byId("event-help"), names, () => `It may use ${names.join(", ")}.`);
  const shot = { ...rules(), inputs: state.inputs };
  askShot(shot);
  askOdds({ ...shot, event: state.event, estimate: state.estimate });
  drawDice(shot);
}

export const shootView = { name: "shoot", title: "Shoot", element: byId("shoot"), draw };
