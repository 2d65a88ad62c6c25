// Scene: an FMA table top, and who the fire reaches.

import { ask, channel } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { openFile, saveFile } from "../files.js";
import { inputsForm } from "../form.js";
import { chooseRuleset } from "../header.js";
import { estimateFrom, failed, notes, problem, replace, toast, tooLarge } from "../notices.js";
import { targetTable } from "../shoot/odds.js";
import { sums } from "../shoot/sums.js";
import { rules, state, update } from "../state.js";
import { drawAim } from "./aim.js";
import { camera, fit, zoom } from "./camera.js";
import { listen } from "./gestures.js";
import { drawInspector } from "./inspector.js";
import { drawMap, focusPiece } from "./map.js";
import { everyPoint, exists, snap, withNewFigure, withNewWall, without } from "./pieces.js";

const inputs = inputsForm("scene-form", "sceneInputs");
let form = null;
let answer = {};
let cone = null;
let selected = null;
let fittedWidth = 0;

const askScene = channel("scene", byId("scene-panel"), (found) => {
  answer = found;
  cone = answer.cone ?? cone;
  inputs.blame(answer);
  fill(byId("scene-problem"), problem(answer, inputs.remedy(answer)));
  fill(byId("scene-results"), failed(answer) ? html("p", { class: "muted" }, "Nobody: there is no shot.") : results(answer));
  redraw();
});

function results({ targets, samples, too_large: large }) {
  return [
    large ? tooLarge(answer) : samples && html("p", { class: "tag warn" }, estimateFrom(samples)),
    targets?.length > 0 && targetTable(targets),
    notes(answer.notes, answer.stand_ins),
    sums(answer, 0),
  ];
}

function redraw() {
  const width = byId("map").clientWidth;
  if (!form || !state.scene || !width) return;
  if (fittedWidth !== width) fit(everyPoint(state.scene));
  fittedWidth = width;
  drawMap(state.scene, answer, cone, selected);
  drawAim(state.scene, answer.ruler);
  drawInspector(state.scene, selected, form.fields);
}

function select(key) {
  selected = key;
  redraw();
}

function remove(key) {
  if (!exists(state.scene, key)) return;
  selected = null;
  replace({ scene: without(state.scene, key) }, "Removed from the scene.");
  focusPiece("firer");
}

function add(kind, withNew) {
  selected = `${kind}:${state.scene[`${kind}s`].length}`;
  update({ scene: withNew(state.scene, camera.centre.map(snap)) });
  focusPiece(selected);
}

function begin({ scene, inputs: sceneInputs }, message) {
  [fittedWidth, selected, cone] = [0, null, null];
  replace({ scene, sceneInputs }, message);
}

async function open(text, name) {
  const found = await ask("open-scene", { ...rules(), text });
  if (found.error) toast(`${name}: ${found.error}`);
  else begin(found, `Opened ${name}.`);
}

async function save() {
  const found = await ask("save-scene", question());
  if (found.error) toast(found.error);
  else saveFile("scene.toml", found.text);
}

const question = () => ({ ...rules(), inputs: state.sceneInputs, scene: state.scene, estimate: state.estimate });

listen({ select, remove, redraw });
new ResizeObserver(redraw).observe(byId("map"));
const actions = {
  "add-figure": () => add("figure", withNewFigure),
  "add-wall": () => add("wall", withNewWall),
  "piece-remove": () => remove(selected),
  "scene-reset": () => begin(form.first_scene, "The scene starts again."),
  "scene-open": () => openFile(open),
  "scene-save": save,
  "zoom-in": () => redraw(zoom(1.4)),
  "zoom-out": () => redraw(zoom(1 / 1.4)),
  "zoom-fit": () => redraw(fit([...everyPoint(state.scene), ...(answer.cone ?? [])])),
};
for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);

export function draw(found, shelf) {
  form = found;
  for (const part of byId("scene").children) part.hidden = (part.id === "no-scene") === Boolean(form.first_scene);
  if (!form.first_scene) {
    const offer = ({ name }) => html("button", { class: "primary", onclick: () => chooseRuleset(name) }, `Use ${name}`);
    fill(byId("scene-rulesets"), shelf.rulesets.filter(({ scenes }) => scenes).map(offer));
  } else if (!state.scene) {
    fittedWidth = 0;
    update({ scene: form.first_scene.scene, sceneInputs: form.first_scene.inputs });
  } else {
    // The map measures each figure's distance.
    const asked = ({ name, on_map: onMap }) => !onMap && (name !== "distance" || Object.hasOwn(state.sceneInputs, name));
    inputs.draw(form.fields.filter(asked), state.sceneInputs, form.unit);
    redraw();
    askScene(question());
  }
}
