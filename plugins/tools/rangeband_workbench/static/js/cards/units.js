// A roster as a form: its units, and the chosen one's name, weapons and standing values.

import { ask } from "../api.js";
import { byId, fill, html, setValue } from "../dom.js";
import { createForm } from "../form.js";
import { rules } from "../house.js";
import { toast } from "../notices.js";

/** Gives a function that draws the form from an answer about the open one of `rosters`. */
export function createUnitsForm(rosters) {
  const name = byId("unit-name");
  let roster = { units: [] };
  let chosen = "";
  let underWay = 0;
  const renamed = new Map();
  let ahead = {}; // What has been entered, until an answer has caught up with it.

  const form = createForm(byId("unit-form"), (key, typed) => {
    ahead = { ...ahead, [key]: typed };
    draw();
    edit({ act: "set", key, typed }, rosters.typing(`${chosen}:${key}`));
  });

  /** An edit goes to the unit that is chosen now, under whatever name an earlier edit has given it by then. */
  async function edit(change, gesture = null) {
    const unit = chosen;
    underWay++;
    const answer = await rosters.editBy((text) => ask("edit-unit", { ...rules(), text, unit: renamed.get(unit) ?? unit, ...change }), gesture);
    if (answer.error) toast(answer.error);
    if (answer.unit && change.act === "rename") renamed.set(unit, answer.unit);
    if (answer.unit && chosen === unit) chosen = answer.unit;
    if (--underWay === 0) renamed.clear();
    if (answer.error) choose(chosen);
  }

  function choose(unit) {
    chosen = unit;
    ahead = {};
    draw();
  }

  function draw() {
    const unit = roster.units.find((each) => each.name === chosen) ?? roster.units[0];
    const wrong = (roster.mistakes ?? []).filter(({ keys }) => keys[0] === "units");
    const tab = (each) => {
      const attributes = { "aria-pressed": `${each === unit}`, class: wrong.some(({ keys }) => keys[1] === each.name) && "bad" };
      return html("button", { ...attributes, onclick: () => choose(each.name) }, each.name);
    };
    const focused = byId("units").contains(document.activeElement);
    fill(byId("units"), roster.units.map(tab));
    if (focused) byId("units").querySelector("[aria-pressed=true]")?.focus();
    byId("unit").hidden = !unit;
    if (!unit) return;
    if (underWay === 0) chosen = unit.name;
    if (document.activeElement !== name || name.dataset.of !== unit.name) setValue(name, unit.name);
    name.dataset.of = unit.name;
    form.draw(roster.fields, { ...unit.values, ...ahead }, roster.unit);
    const own = wrong.find(({ keys }) => keys[1] === unit.name);
    form.blame({ about: own?.keys[2] === "weapon" ? "weapons" : own?.keys[2], error: own?.reason });
  }

  name.addEventListener("change", () => edit({ act: "rename", typed: name.value }));
  byId("add-unit").addEventListener("click", () => edit({ act: "add" }));
  byId("remove-unit").addEventListener("click", () => edit({ act: "remove" }));

  return (answer) => {
    byId("units-form").inert = !answer.units;
    byId("units-form").classList.toggle("stale", !answer.units);
    if (!answer.units || underWay > 0) return;
    roster = answer;
    choose(chosen);
  };
}
