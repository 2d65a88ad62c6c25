// What the chart shows, and what it runs across.

import { ask } from "../api.js";
import { byId, fill, option, setValue } from "../dom.js";
import { house } from "../house.js";
import { refill } from "../parts.js";
import { state, update } from "../state.js";

// No measure or input can have these names.
const UNTIL = "(until)";
const VALUE = "(value)";

let form = null;

byId("measure").addEventListener("change", ({ target: { value } }) => {
  const { name } = form.measures[1] ?? form.measures[0];
  update(value === UNTIL ? { measure: UNTIL, until: state.until || `${name} >= ${name === "damage" ? 10 : 2}` } : { measure: value });
});
byId("vary").addEventListener("change", async ({ target: { value } }) => {
  update({ vary: value, values: "" });
  if (value !== VALUE) return;
  const keys = await listKeys();
  const own = keys.filter((key) => key.startsWith(`weapons.${state.inputs.weapon}.`));
  if (state.vary === VALUE) update({ vary: own.find((key) => key.endsWith(".damage")) ?? own[0] ?? keys[0] ?? VALUE });
});
byId("until").addEventListener("input", ({ target }) => update({ until: target.value }));
byId("vary-key").addEventListener("input", ({ target }) => update({ vary: target.value || VALUE, values: "" }));
byId("vary-key").addEventListener("focus", listKeys);
byId("values").addEventListener("input", ({ target }) => update({ values: target.value }));

async function listKeys() {
  const { keys = [] } = await ask("chartable", { ruleset: state.ruleset, house: house.text });
  fill(byId("vary-keys"), keys.map((key) => option(key)));
  return keys;
}

/** Draws the controls, and gives the chart's part of the question. */
export function drawChoices(found) {
  form = found;
  const inputs = form.fields.filter(({ varies }) => varies);
  const mean = ({ name, label }) => option(name, `Mean ${label.toLowerCase()}`);
  refill(byId("measure"), form.measures, () => [option("", "Chance of a hit"), form.measures.map(mean), option(UNTIL, "Mean actions until…")]);
  refill(byId("vary"), inputs, () => [inputs.map(({ name, label }) => option(name, label)), option(VALUE, "A value of the rules…")]);
  const isValue = state.vary === VALUE || state.vary.includes(".") || document.activeElement === byId("vary-key");
  const measure = choose(byId("measure"), state.measure, "");
  const vary = choose(byId("vary"), isValue ? VALUE : state.vary, form.has_range ? "distance" : (inputs[0]?.name ?? VALUE));
  const key = isValue && state.vary !== VALUE ? state.vary : "";
  reveal("until", measure === UNTIL, state.until);
  reveal("vary-key", vary === VALUE, key);
  setValue(byId("values"), state.values);
  return {
    measure: measure === UNTIL ? "" : measure,
    until: measure === UNTIL ? state.until.trim() : "",
    vary: vary === VALUE ? key : vary,
    values: state.values,
  };
}

function reveal(id, shown, text) {
  byId(id).closest(".field").hidden = !shown;
  setValue(byId(id), text);
}

/** A choice that the house rule has taken away falls back to the usual one. */
function choose(select, wanted, usual) {
  setValue(select, [...select.options].some(({ value }) => value === wanted) ? wanted : usual);
  return select.value;
}
