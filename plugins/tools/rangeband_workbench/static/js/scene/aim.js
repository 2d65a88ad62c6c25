// The form that says where the fire goes: at one figure, or in a cone.

import { byId } from "../dom.js";
import { createForm } from "../form.js";
import { openScene, scenes, setScene } from "./document.js";
import { bandThatReaches, sprayOver, withSpray } from "./pieces.js";

const [SPRAY, ONE] = ["in a cone", "at one figure"];
let bands = [];
let typed = {}; // Half-typed numbers stay as they are, and are not written back from the scene.

const read = (text) => (Number.isFinite(+text) ? +text : text); // The server reads a unit.

const form = createForm(byId("scene-aim"), (name, text) => {
  const whole = openScene();
  const { spray, target, idle, ...scene } = whole;
  const last = scene.figures.find((figure) => figure.name === idle?.target) ?? scene.figures[0];
  // The other way of firing is put by, for when it is chosen again.
  if (name === "fire" && text === ONE) setScene({ ...scene, target: last?.name, idle: { spray } });
  else if (name === "fire") setScene({ ...scene, spray: idle?.spray ?? firstSpray(scene, target), idle: { target } });
  else if (name === "target") setScene({ ...whole, target: text || undefined });
  else if (name === "band") setScene(withSpray(whole, { band: text || spray.band }));
  else {
    typed = { ...typed, [name]: text };
    setScene(withSpray(whole, { [name]: read(text) }), scenes.typing(name));
  }
});

function firstSpray({ at, figures }, target) {
  const toward = figures.find(({ name }) => name === target)?.at ?? [at[0] + 10, at[1]];
  return { band: bandThatReaches(bands, at, toward) ?? "1", ...sprayOver(at, toward) };
}

/** `pieces` are the inputs that the game sets on its map. */
export function drawAim({ spray, target, figures }, ruler, pieces) {
  bands = ruler?.bands ?? bands;
  const choice = (name, label, choices, usual = "") => ({ name, label, type: "choice", choices, default: usual });
  const length = (name, label) => ({ name, label, type: "number", default: "0" });
  const same = (name) => document.activeElement.id === `scene-aim-${name}` && read(typed[name]) === (spray?.[name] ?? 0);
  const number = (name) => (same(name) ? typed[name] : `${spray?.[name] || ""}`);
  const fields = spray
    ? [choice("band", "Band", bands.map(({ name }) => name)), length("width", "Width"), length("offset", "Offset to the left")]
    : [choice("target", "Target", figures.map(({ name }) => name))];
  const values = { fire: spray ? SPRAY : ONE, target: target ?? "", band: spray?.band ?? "", width: number("width"), offset: number("offset") };
  typed = { width: values.width, offset: values.offset };
  const both = pieces.includes("spray") && pieces.includes("target");
  byId("aim-panel").hidden = !pieces.includes("spray") && !pieces.includes("target");
  form.draw([...(both ? [choice("fire", "Fire", [SPRAY, ONE], SPRAY)] : []), ...fields], values);
}
