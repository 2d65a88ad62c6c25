// A form made from fields, such as the inputs that a ruleset declares.

import { control } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { state, update } from "./state.js";

const FIRST = ["weapon", "distance"];
const GROUPS = { shooter: "Shooter", target: "Target", situation: "Situation" };

/** `set(name, text)` hears of each change. The controls are made again only when the fields change. */
export function createForm(id, set) {
  let shape = null;
  let rows = new Map();

  function build(fields, unit) {
    const focused = byId(id).contains(document.activeElement) && document.activeElement.id;
    rows = new Map(fields.map((field) => [field.name, row(`${id}-${field.name}`, field, (text) => set(field.name, text), unit)]));
    const groupOf = (field) => (FIRST.includes(field.name) ? undefined : field.of);
    const grid = (group) => {
      const members = fields.filter((field) => groupOf(field) === group).map(({ name }) => rows.get(name).element);
      return members.length > 0 && html("div", { class: "fields" }, members);
    };
    const fieldset = ([group, title], members = grid(group)) => members && html("fieldset", {}, html("legend", {}, title), members);
    const helps = html("label", { class: "helps" }, html("input", { type: "checkbox" }), " Explain each input");
    fill(byId(id), grid(undefined), Object.entries(GROUPS).map((group) => fieldset(group)), fields.some(({ help }) => help) && helps);
    if (focused) byId(focused)?.focus();
  }

  return {
    draw(fields, values, unit) {
      if (shape !== (shape = JSON.stringify([fields, unit]))) build(fields, unit);
      for (const [name, { show }] of rows) show(Object.hasOwn(values, name) ? values[name] : "");
    },

    /** Marks the input that an answer's mistake or refusal is about. */
    blame(answer) {
      for (const [name, { input }] of rows) input.ariaInvalid = name === answer.about ? "true" : null;
    },
  };
}

/** The form of the inputs that the state holds under `key`. */
export function inputsForm(id, key) {
  const set = (name, text) => setInput(key, name, text);
  const form = createForm(id, set);
  const remedy = ({ refused, about }) =>
    refused && Object.hasOwn(state[key], about) && html("button", { onclick: () => set(about, "") }, `Clear ${about}`);
  return { ...form, remedy };
}

export function setInput(key, name, text) {
  const inputs = { ...state[key], [name]: text };
  if (!text) delete inputs[name];
  update({ [key]: inputs, seed: "" });
}

function row(id, field, set, unit) {
  const { element, input, show } = control(field, set, unit);
  Object.assign(input, { id, ariaRequired: field.required ? "true" : null });
  input.setAttribute("aria-describedby", `${id}-help`);
  const label = html("label", { for: id }, field.label, field.stand_in && html("span", { class: "muted" }, " (stand-in)"));
  const help = html("p", { id: `${id}-help`, class: "help" }, field.help);
  const kind = input.type === "checkbox" ? "field flag" : "field";
  return { element: html("div", { class: kind, title: field.help }, label, element, help), input, show };
}
