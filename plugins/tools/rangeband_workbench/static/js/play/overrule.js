// The referee's word: a unit's tallies, rounds and standing inputs, or the inputs of every shot.

import { fill, html } from "../dom.js";
import { createForm, withInput } from "../form.js";
import { problem } from "../notices.js";
import { button, chip, createDialog } from "../parts.js";
import { act, gameChannel } from "./game.js";

const holder = html("div", { id: "overrule-form" });
const standing = html("div", { class: "chips" });
const trouble = html("div");
const apply = button("Set", () => give(values), { class: "primary" });
const element = createDialog("overrule", "", standing, holder, trouble);
element.querySelector("header").append(apply);
element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && apply.click());
export const overruleDialog = element;

let unit = "";
let answer = {};
let values = {};

const form = createForm(holder, (name, text) => {
  values = withInput(values, name, text);
  draw();
});

const ask = gameChannel("overrule", element, (found, question) => {
  answer = { ...found, unit: question.unit };
  draw();
});

/** With no `name`, the values are for every shot. */
export function overrule(name = "") {
  [unit, values] = [name, {}];
  element.querySelector("h2").textContent = name || "Every shot";
  element.showModal();
  drawOverrule();
}

export function drawOverrule() {
  if (!element.open) return;
  ask({ unit });
  draw();
}

function draw() {
  const { fields = [], overruled = [] } = answer.unit === unit ? answer : {};
  form.draw(fields, values, "");
  const given = fields.filter(({ name }) => overruled.includes(name));
  fill(standing, given.map((field) => chip(`${field.label} ${field.default}`, () => give({ ...values, [field.name]: "" }))));
  fill(trouble, problem(answer));
  apply.disabled = Object.keys(values).length === 0;
}

async function give(changes) {
  apply.disabled = true;
  const blame = (failure) => form.blame(failure) || fill(trouble, problem(failure));
  if (await act(unit ? "set" : "ground", unit ? { unit, values: changes } : { values: changes }, blame)) element.close();
}
