// One control for each type of input. Each is `{element, input, show(text)}`, and calls `set` with text as typed.

import { fill, html, option, setValue } from "./dom.js";

const YES = /^(yes|y|true|on|1)$/i;

export function control(field, set, unit) {
  if (field.type === "choice") return (field.many ? several : choice)(field, set);
  if (field.many) return text(field, set, "a, b");
  if (field.type === "flag") return field.default ? flag(field, set) : choice({ ...field, choices: ["yes", "no"] }, set);
  if (field.type === "whole") return whole(field, set);
  return text(field, set, { distance: `12 ${unit}`, point: "x, y", dice: "2d6" }[field.type]);
}

function choice(field, set) {
  const blank = !field.default && option("", field.blank ?? "—");
  const input = html("select", { onchange: () => set(input.value === field.default ? "" : input.value) });
  fill(input, blank, field.choices.map((name) => option(name)));
  const show = (typed) => {
    // An address may spell a choice in another way. It is shown as it is sent.
    if (typed && ![...input.options].some(({ value }) => value === typed)) input.append(option(typed));
    setValue(input, typed || field.default);
  };
  return { element: input, input, show };
}

/** A list in which order and repeats may matter, as in a link of weapons. */
function several(field, set) {
  let chosen = [];
  const give = (names) => set(names.join(",") || (field.default && "none"));
  // Each key that moves through a closed list changes it, so a choice by keys waits for Enter or the button.
  let byKeys = false;
  const add = () => {
    const name = input.value;
    input.value = "";
    if (document.activeElement === adder) input.focus();
    adder.hidden = true;
    if (name) give([...chosen, name]);
  };
  const events = {
    onkeydown: ({ key }) => (key === "Enter" ? add() : (byKeys = true)),
    onpointerdown: () => (byKeys = false),
    onchange: () => (byKeys ? (adder.hidden = !input.value) : add()),
  };
  const input = html("select", events, option("", "Add…"), field.choices.map((name) => option(name)));
  const adder = html("button", { "aria-label": `Add to ${field.label}`, hidden: true, onclick: add }, "Add");
  const chips = html("span", { class: "chips" });
  const chip = (name, index) => {
    const remove = () => {
      give(chosen.toSpliced(index, 1));
      input.focus();
    };
    return html("button", { "aria-label": `Remove ${name}`, onclick: remove }, `${name} ×`);
  };
  const show = (typed) => {
    const names = (typed || field.default).split(",").filter((name) => name && (name !== "none" || field.choices.includes(name)));
    if (`${names}` !== `${chosen}`) fill(chips, (chosen = names).map(chip));
  };
  return { element: html("div", {}, html("div", { class: "adder" }, input, adder), chips), input, show };
}

function flag(field, set) {
  const typed = () => (input.checked ? "yes" : "no");
  const input = html("input", { type: "checkbox", onchange: () => set(typed() === field.default ? "" : typed()) });
  return { element: input, input, show: (value) => (input.checked = YES.test(value || field.default)) };
}

function text(field, set, sample) {
  const placeholder = field.default || (sample && `e.g. ${sample}`);
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = html("input", { ...plain, placeholder, oninput: () => set(input.value) });
  return { element: input, input, show: (value) => setValue(input, value) };
}

function whole(field, set) {
  const { input, show } = text(field, set);
  const step = (by) => {
    const from = Number.parseInt(input.value || field.default, 10);
    const value = `${Math.min(Math.max(Number.isNaN(from) ? 0 : from + by, field.min ?? -Infinity), field.max ?? Infinity)}`;
    set((input.value = value === field.default ? "" : value));
  };
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  if (field.min >= 0 && field.min !== null && !field.choices.length) input.inputMode = "numeric";
  // The arrow keys do the same, so the buttons are left out of the tab order.
  const button = (by, sign, word) => html("button", { tabindex: -1, "aria-label": word, onclick: () => step(by) }, sign);
  const words = field.choices.map((word) => html("button", { onclick: () => set(word) }, word));
  const stepper = html("div", { class: "stepper" }, button(-1, "−", "Less"), input, button(1, "+", "More"), words);
  return { element: stepper, input, show };
}
