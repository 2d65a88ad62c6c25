// The form that says where the fire goes: at one figure, or in a cone.

import { createForm } from "../form.js";
import { state, update } from "../state.js";
import { withSpray } from "./pieces.js";

const [SPRAY, ONE] = ["in a cone", "at one figure"];
let bands = [];
let typed = {}; // Half-typed numbers stay as they are, and are not written back from the scene.

const form = createForm("scene-aim", (name, text) => {
  const { spray, target, ...scene } = state.scene;
  const first = scene.figures[0];
  if (name === "fire" && text === ONE) update({ scene: { ...scene, target: first?.name } });
  else if (name === "fire") update({ scene: { ...scene, spray: firstSpray(scene, target) } });
  else if (name === "target") update({ scene: { ...scene, target: text || undefined } });
  else if (name === "band") update({ scene: withSpray(state.scene, { band: text || spray.band }) });
  else {
    typed = { ...typed, [name]: text };
    update({ scene: withSpray(state.scene, { [name]: Number.isFinite(+text) ? +text : text }) }); // The server reads a unit.
  }
});

function firstSpray({ at, figures }, target) {
  const toward = figures.find(({ name }) => name === target)?.at ?? [at[0] + 10, at[1]];
  const distance = Math.hypot(toward[0] - at[0], toward[1] - at[1]);
  const band = bands.find(({ limit }) => distance <= limit) ?? bands.at(-1);
  const beyond = toward.map((length, axis) => length + (length - at[axis]) / 8); // So that the handle is not under them.
  return { band: band?.name ?? "1", toward: beyond, width: 0.5 };
}

export function drawAim({ spray, target, figures }, ruler) {
  bands = ruler?.bands ?? bands;
  const choice = (name, label, choices, usual = "") => ({ name, label, type: "choice", choices, default: usual });
  const length = (name, label) => ({ name, label, type: "number", default: "0" });
  const number = (name) => (document.activeElement.id === `scene-aim-${name}` && typed[name] !== undefined ? typed[name] : `${spray?.[name] || ""}`);
  const fields = spray
    ? [choice("band", "Band", bands.map(({ name }) => name)), length("width", "Width"), length("offset", "Offset to the left")]
    : [choice("target", "Target", figures.map(({ name }) => name))];
  const values = { fire: spray ? SPRAY : ONE, target: target ?? "", band: spray?.band ?? "", width: number("width"), offset: number("offset") };
  typed = { width: values.width, offset: values.offset };
  form.draw([choice("fire", "Fire", [SPRAY, ONE], SPRAY), ...fields], values);
}
