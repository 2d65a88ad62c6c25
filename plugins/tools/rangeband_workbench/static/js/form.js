// A form made from fields, such as the inputs that a ruleset declares.

import { control } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { reasonOf } from "./notices.js";
import { state, update } from "./state.js";

export const FIRST = ["weapon", "distance"];
const GROUPS = { shooter: "Shooter", target: "Target", situation: "Situation" };

/** Whether a shot cannot do without this field. */
export const isNeeded = ({ name, required }) => required || FIRST.includes(name);

/**
 * A form inside `holder`, whose id begins its controls' ids.
 * `set(name, text)` hears of each change. The controls are made again only when the fields change.
 */
export function createForm(holder, set) {
  const { id } = holder;
  let shape = null;
  let rows = new Map();
  let given = {};

  function build(fields, unit) {
    const focused = holder.contains(document.activeElement) && document.activeElement.id;
    rows = new Map(fields.map((field) => [field.name, row(`${id}-${field.name}`, field, (text) => set(field.name, text), unit)]));
    const groupOf = (field) => (FIRST.includes(field.name) ? undefined : (field.of ?? undefined));
    const grid = (group) => {
      const members = fields.filter((field) => groupOf(field) === group).map(({ name }) => rows.get(name).element);
      return members.length > 0 && html("div", { class: "fields" }, members);
    };
    const fieldset = ([group, title], members = grid(group)) => members && html("fieldset", {}, html("legend", {}, title), members);
    const helps = html("label", { class: "helps" }, html("input", { type: "checkbox" }), " Explain each input");
    fill(holder, grid(undefined), Object.entries(GROUPS).map((group) => fieldset(group)), fields.some(({ help }) => help) && helps);
    if (focused) byId(focused)?.focus();
  }

  return {
    draw(fields, values, unit) {
      if (shape !== (shape = JSON.stringify([fields, unit]))) build(fields, unit);
      given = values;
      for (const [name, { element, show }] of rows) {
        const text = Object.hasOwn(values, name) ? values[name] : "";
        show(text);
        element.classList.toggle("given", text !== "");
      }
    },

    /** Puts an answer's mistake or refusal under the input that it is about, and tells whether there is one. */
    blame(answer) {
      for (const [name, { element, input, trouble }] of rows) {
        const blamed = name === answer.about;
        const clears = answer.refused && Object.hasOwn(given, name) && !FIRST.includes(name);
        input.ariaInvalid = blamed ? "true" : null;
        element.classList.toggle("blamed", blamed);
        const clear = clears && html("button", { class: "link", onclick: () => set(name, "") }, "Clear it");
        fill(trouble, blamed && [reasonOf(answer), " ", clear]);
      }
      return rows.has(answer.about);
    },
  };
}

export function setInput(name, text) {
  update({ inputs: withInput(state.inputs, name, text), seed: "" });
}

export function withInput(inputs, name, text) {
  const changed = { ...inputs, [name]: text };
  if (!text) delete changed[name];
  return changed;
}

function row(id, field, set, unit) {
  const { element, input, show } = control(field, set, unit);
  Object.assign(input, { id, ariaRequired: field.required ? "true" : null });
  input.setAttribute("aria-describedby", `${id}-trouble ${id}-help`);
  const label = html("label", { for: id }, field.label, field.stand_in && html("span", { class: "muted" }, " (stand-in)"));
  const help = html("p", { id: `${id}-help`, class: "help" }, field.help);
  const trouble = html("p", { id: `${id}-trouble`, class: "trouble", role: "status" });
  const kind = input.type === "checkbox" ? "field flag" : "field";
  const whole = html("div", { class: kind, title: field.help }, label, element, trouble, help);
  return { element: whole, input, trouble, show };
}
