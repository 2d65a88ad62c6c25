// The form of the chosen figure or wall.

import { byId } from "../dom.js";
import { createForm } from "../form.js";
import { openScene, scenes, setScene } from "./document.js";
import { exists, parts, withFigure } from "./pieces.js";

const NAME = { name: "name", label: "Name", type: "text", default: "" };
let index = 0;
let own = [];
let unusable = null; // A name that is being typed, and that the figure cannot have.

const form = createForm(byId("piece"), (name, text) => {
  const scene = openScene();
  if (name === "name") return rename(scene, text);
  const isFlag = own.find((field) => field.name === name).type === "flag";
  const value = isFlag && text ? text === "yes" : text || undefined;
  setScene(withFigure(scene, index, { [name]: value }), scenes.typing(`${index}:${name}`));
});

/** On its way to "Gunner 2" a name passes through "Gunner". It must not become that figure meanwhile. */
function rename(scene, text) {
  const fold = (name) => name.toLowerCase().replace(/[\s_-]+/g, "");
  const taken = scene.figures.some((figure, other) => other !== index && fold(figure.name) === fold(text));
  unusable = taken || !text.trim() ? text : null;
  form.blame(unusable === null ? {} : { about: "name", error: taken ? "Another figure has this name." : "It needs a name." });
  if (unusable === null) setScene(withFigure(scene, index, { name: text }), scenes.typing(`${index}:name`));
}

byId("piece").addEventListener("focusout", () => {
  if (unusable === null) return;
  unusable = null;
  form.blame({});
  byId("piece-name").value = openScene().figures[index].name;
});

/** `fields` are what the game lets a figure have besides its name and place. */
export function drawInspector(scene, key, fields) {
  byId("piece-panel").hidden = !key || !exists(scene, key);
  if (byId("piece-panel").hidden) return;
  const chosen = parts(key);
  [index, own] = [chosen.index, fields];
  byId("piece-heading").textContent = chosen.kind === "wall" ? `Wall ${index + 1}` : "Figure";
  if (chosen.kind === "wall") return form.draw([], {});
  const figure = scene.figures[index];
  const typed = (value = "") => (typeof value === "boolean" ? (value ? "yes" : "no") : `${value}`);
  const values = Object.fromEntries(fields.map(({ name }) => [name, typed(figure[name])]));
  form.draw([NAME, ...fields], { ...values, name: unusable ?? figure.name });
}
