// The form of the shot that Shoot and Tinker share, with its examples and a way to clear it.

import { fill, html, option, setValue } from "./dom.js";
import { createForm, FIRST, isNeeded, setInput } from "./form.js";
import { chip, refill } from "./parts.js";
import { state, update } from "./state.js";

/** Fills `panel`, and gives `{draw(form), blame(answer)}`. The controls' ids begin with `id`. */
export function createShotForm(panel, id) {
  let form = null;
  const holder = html("div", { id });
  const inputs = createForm(holder, setInput);
  const examples = html("select", { class: "examples", "aria-label": "Load an example", onchange: loadExample });
  const clear = html("button", { title: "Back to the defaults. The browser's Back undoes it.", onclick: clearAll }, "Clear");
  const buttons = html("div", { class: "buttons" }, examples, clear);
  fill(panel, html("header", {}, html("h2", {}, "The shot"), buttons), holder);

  function begin(shot) {
    update({ inputs: shot, dice: "", seed: "", estimate: false }, { step: true });
  }

  function loadExample() {
    if (examples.value) begin(form.examples[examples.value].inputs);
  }

  function clearAll() {
    const needed = form.fields.filter(isNeeded).map(({ name }) => name);
    const known = Object.entries({ ...form.first_shot, ...state.inputs });
    begin(Object.fromEntries(known.filter(([name]) => needed.includes(name))));
  }

  function draw(found) {
    form = found;
    refill(examples, form.examples, () => [option("", "Examples…"), form.examples.map(({ name }, index) => option(index, name))]);
    examples.hidden = form.examples.length === 0;
    const shot = JSON.stringify(state.inputs);
    const index = form.examples.findIndex((example) => JSON.stringify(example.inputs) === shot);
    setValue(examples, index < 0 ? "" : `${index}`);
    // A scene's inputs have the map. They appear here only if an address has filled them in.
    const fields = form.fields.filter(({ name }) => !form.map?.pieces.includes(name) || Object.hasOwn(state.inputs, name));
    inputs.draw(fields, state.inputs, form.unit);
  }

  return { draw, blame: inputs.blame };
}

/** Everything that the shot sets besides its weapon and distance, each as a button that takes it away. */
export function givenInputs(form) {
  const labelOf = (name) => form.fields.find((field) => field.name === name)?.label ?? name;
  const given = Object.entries(state.inputs).filter(([name]) => !FIRST.includes(name));
  return given.map(([name, text]) => chip(`${labelOf(name)}: ${text}`, () => setInput(name, ""), labelOf(name)));
}
