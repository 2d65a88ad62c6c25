// What the referee says of a shot: the weapon, the distance and, folded away, every other input.

import { html, option, setValue } from "../dom.js";
import { createForm, withInput } from "../form.js";
import { problem } from "../notices.js";
import { button, chip, refill } from "../parts.js";
import { act } from "./game.js";
import { changeOrder, distanceBetween, order, placeOf, setOrder, unitNamed } from "./order.js";
import { sprayForm } from "./spray.js";

const [TARGET, ALSO] = ["-target", "-also"]; // Fields of the view's own, under names that no input can have.

const weapons = html("div", { class: "tabs", role: "group", "aria-label": "Weapon" });
const distance = html("input", {
  id: "play-distance",
  inputmode: "decimal",
  enterkeyhint: "done",
  autocomplete: "off",
  oninput: () => changeOrder({ distance: distance.value, unit: unit.value }),
  onkeydown: ({ key }) => key === "Enter" && distance.blur(),
});
const unit = html("select", { "aria-label": "Unit of distance", onchange: () => changeOrder({ unit: unit.value }) });
const measure = html("div", { class: "row measure" }, html("label", { for: distance.id }, "Distance"), distance, unit);
const given = html("span", { class: "chips" });
const holder = html("div", { id: "play-form" });
const more = html("details", { class: "more inputs" }, html("summary", {}, "Change the shot"), holder);
const trouble = html("div", { role: "status" });
export const shotForm = html("div", { class: "shot-form" }, weapons, measure, sprayForm, given, trouble, more);

const form = createForm(holder, set);
let shownFor = null;
let openedItself = false;

// A form that opened to show a mistake folds away once that is dealt with.
holder.addEventListener("change", ({ target }) => {
  if (openedItself && target.closest(".blamed")) more.open = openedItself = false;
});

function set(name, text) {
  if (name === TARGET) return text && changeOrder({ target: text, also: [], distance: "" });
  if (name === ALSO) return changeOrder({ also: text.split(",").filter(Boolean) });
  changeOrder({ inputs: withInput(order().inputs, name, text) });
}

/** `answer` is the latest about this order. */
export function drawShotForm(board, answer) {
  const { shooter, target, also = [], inputs, spray } = order();
  const carried = unitNamed(board, shooter).weapons;
  const kinds = [...new Set(carried.map(({ kind }) => kind))];
  refill(weapons, { kinds, chosen: inputs.weapon, linked: inputs.weapons }, weaponTabs);
  const own = (answer.fields ?? []).filter(({ name }) => name !== "weapons" || carried.length > 1);
  const fields = own.map((field) => (field.name === "weapons" ? { ...field, choices: kinds, default: "" } : field));
  const values = { ...inputs, [ALSO]: also.join(",") };
  form.draw([...fields, ...(spray ? [] : targetFields(board))], values, board.distance_units[0]);
  const chips = fields.filter(({ name }) => Object.hasOwn(inputs, name)).map(({ name, label }) => [name, `${label} ${inputs[name]}`]);
  refill(given, chips, () => chips.map(([name, text]) => chip(text, () => set(name, ""))));
  drawDistance(board, answer);
  shownFor = JSON.stringify([shooter, target]);
  const { error, refused, about, in_house: inHouse } = answer;
  const blamed = form.blame(answer);
  refill(trouble, { error, refused, about, in_house: inHouse, measured: Boolean(distance.value) }, (failure) => {
    if (!blamed) return explain(failure);
    openedItself ||= !more.open;
    more.open = true;
    queueMicrotask(() => holder.querySelector(".blamed")?.scrollIntoView({ block: "nearest" }));
  });
}

function explain(failure) {
  if (failure.error && failure.about === "distance" && !failure.measured) return html("p", { class: "muted" }, "How far is it?");
  const reload = async () => (await act("reload", { unit: order().shooter })) && setOrder();
  return problem(failure, failure.refused?.rule === "ammo" && button("Reload", reload));
}

/** The sheet has closed, and the next shot starts with its form folded. */
export function resetShotForm() {
  shownFor = null;
  more.open = openedItself = false;
  refill(trouble, null, () => []);
}

function weaponTabs({ kinds, chosen, linked }) {
  const choose = (kind) => changeOrder({ inputs: { ...withInput(order().inputs, "weapons", ""), weapon: kind } });
  const tab = (kind) => button(kind, () => choose(kind), { "aria-pressed": `${!linked && kind === chosen}` });
  return kinds.length > 1 && kinds.map(tab);
}

/** The way to a friend as the target, or to several targets. */
function targetFields(board) {
  const { shooter, target } = order();
  const others = board.units.map(({ name }) => name).filter((name) => name !== shooter);
  const first = { name: TARGET, label: "Unit", of: "target", type: "choice", choices: others, default: target };
  const rest = others.filter((name) => name !== target && !name.includes(","));
  const also = { name: ALSO, label: "Also at", of: "target", type: "choice", many: true, choices: rest, default: "" };
  return [others.length > 1 && first, board.several_targets && rest.length > 0 && also].filter(Boolean);
}

function drawDistance(board, answer) {
  const { shooter, target, spray } = order();
  measure.hidden = Boolean(spray) || board.distance_units.length === 0;
  refill(unit, board.distance_units, (names) => names.map((name) => option(name)));
  if (order().unit) setValue(unit, order().unit);
  setValue(distance, order().distance ?? "");
  const onMap = placeOf(board, shooter) && placeOf(board, target);
  distance.placeholder = onMap ? "by the map" : (distanceBetween(board, shooter, target) ?? "");
  distance.ariaInvalid = answer.about === "distance" && distance.value ? "true" : null;
  // This runs within the tap on the target, which is the only time that a phone will raise its keyboard unasked.
  const isNew = shownFor !== JSON.stringify([shooter, target]);
  if (isNew && !distance.placeholder && !distance.value) distance.focus();
}
