// A roster as a form: its units, and the chosen one's name, weapons and standing values.

import { ask } from "../api.js";
import { byId, setValue } from "../dom.js";
import { createForm } from "../form.js";
import { rules } from "../house.js";
import { toast } from "../notices.js";
import { button, refill } from "../parts.js";

/** Gives a function that draws the form from an answer about the open one of `rosters`. */
export function createUnitsForm(rosters) {
  const name = byId("unit-name");
  let roster = { units: [] };
  let chosen;
  let named; // The name that its field was last given. What is being typed there is left alone.
  let underWay = 0;

  const form = createForm(byId("unit-form"), (key, typed) => {
    chosen.values = { ...chosen.values, [key]: typed };
    draw();
    edit({ act: "set", key, typed }, rosters.typing(`${chosen.name}:${key}`));
  });

  /** The form follows an edit at once, since the next one may come before the cards do. */
  async function edit(change, gesture = null) {
    const unit = chosen;
    underWay++;
    const answer = await rosters.editBy(async (text) => {
      const found = await ask("edit-unit", { ...rules(), text, unit: unit?.name, ...change });
      if (found.unit && change.act === "rename") unit.name = found.unit;
      return found;
    }, gesture);
    underWay--;
    if (answer.error) toast(answer.error);
    if (answer.unit && change.act === "add") roster.units.push({ name: answer.unit, values: unit?.values ?? {} });
    if (!answer.error && change.act === "remove") roster.units = roster.units.filter((each) => each !== unit);
    if (change.act !== "set") choose(answer.unit ?? chosen?.name);
  }

  function choose(wanted) {
    chosen = roster.units.find((unit) => unit.name === wanted) ?? roster.units[0];
    if (chosen && (document.activeElement !== name || named !== chosen.name)) setValue(name, chosen.name);
    named = chosen?.name;
    draw();
  }

  function draw() {
    const wrong = (roster.mistakes ?? []).filter(({ keys }) => keys[0] === "units");
    const tabs = roster.units.map((unit) => [unit.name, unit === chosen, wrong.some(({ keys }) => keys[1] === unit.name)]);
    const tab = ([unit, pressed, bad]) => button(unit, () => choose(unit), { "aria-pressed": `${pressed}`, class: bad && "bad" });
    refill(byId("units"), tabs, () => tabs.map(tab));
    byId("unit").hidden = !chosen;
    if (!chosen) return;
    form.draw(roster.fields, chosen.values, roster.unit);
    const own = wrong.find(({ keys }) => keys[1] === chosen.name);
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
    choose(chosen?.name);
  };
}
