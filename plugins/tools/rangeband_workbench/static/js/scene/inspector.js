// The form of the chosen figure or wall.

import { byId } from "../dom.js";
import { createForm } from "../form.js";
import { state, update } from "../state.js";
import { exists, parts, withFigure } from "./pieces.js";

const OWN = { posture: "not given", cover: "as in the shot", armour: "as in the shot" };
let index = 0;

const form = createForm("piece", (name, text) => {
  const value = name === "name" ? text : name === "dug_in" ? text === "yes" || undefined : text || undefined;
  update({ scene: withFigure(state.scene, index, { [name]: value }) });
});

export function drawInspector(scene, key, inputs) {
  byId("piece-panel").hidden = !key || !exists(scene, key);
  if (byId("piece-panel").hidden) return;
  const chosen = parts(key);
  index = chosen.index;
  byId("piece-heading").textContent = chosen.kind === "wall" ? `Wall ${index + 1}` : "Figure";
  if (chosen.kind === "wall") return form.draw([], {});
  const figure = scene.figures[index];
  const fields = [
    { name: "name", label: "Name", type: "text", default: "" },
    ...inputs.filter(({ name }) => Object.hasOwn(OWN, name)).map(({ name, label, choices }) => ({ name, label, choices, type: "choice", default: "", blank: OWN[name] })),
    { name: "dug_in", label: "Dug in", type: "flag", default: "no" },
  ];
  const own = Object.fromEntries(Object.keys(OWN).map((name) => [name, figure[name] ?? ""]));
  form.draw(fields, { ...own, name: figure.name, dug_in: figure.dug_in ? "yes" : "" });
}
