// Scene: a table top, who the fire reaches, and what it does to each.

import { ask, channel } from "../api.js";
import { createDicePanel } from "../dice-panel.js";
import { createDocumentBar } from "../documents/bar.js";
import { byId, fill, html } from "../dom.js";
import { fileName, saveFile } from "../files.js";
import { createForm, withInput } from "../form.js";
import { chooseRuleset } from "../header.js";
import { house, houseInForce, rules } from "../house.js";
import { createMap } from "../map/map.js";
import { failed, problem, reasonOf, toast, tooLarge } from "../notices.js";
import { renderReport } from "../report/report.js";
import { offered } from "../rulesets.js";
import { state } from "../state.js";
import { drawAim } from "./aim.js";
import { openScene, sceneQuestion, scenes, setScene } from "./document.js";
import { drawInspector } from "./inspector.js";
import { exists, withNewFigure, withNewWall, without } from "./pieces.js";

let form = null;
let answer = {};
let rolled = {};
let shapes = {};
let selected = null;
let shownId = null;

const bar = createDocumentBar(scenes, { open, download });
const inputs = createForm(byId("scene-form"), (name, text) => {
  const scene = openScene();
  setScene({ ...scene, inputs: withInput(scene.inputs, name, text) }, scenes.typing(name));
});
const map = createMap({
  select,
  remove,
  move: (scene, gesture, key) => setScene(scene, gesture ?? scenes.typing(key)),
  enter(key) {
    select(key);
    byId("piece").querySelector("input")?.focus();
  },
});
const drawDice = createDicePanel(byId("scene-dice"), { dice: "sceneDice", seed: "sceneSeed" }, (found) => {
  rolled = found;
  redraw();
});
byId("scene-map").before(bar.element);
byId("scene-map").append(map.element);

const askScene = channel("scene", byId("scene-panel"), (found) => {
  answer = found;
  shapes = answer.shapes ?? { ...shapes, stale: true };
  fill(byId("scene-problem"), !inputs.blame(answer) && problem(answer));
  fill(byId("scene-results"), results());
  redraw();
});

function results() {
  if (failed(answer)) return html("p", { class: "muted" }, "Nobody. ", reasonOf(answer));
  const odds = answer.too_large ? tooLarge(answer) : renderReport(answer.report, ({ kind }) => kind !== "Bars");
  const working = { sections: answer.working.sections.map((blocks) => blocks.map((block) => ({ ...block, brief: true }))) };
  return [odds, renderReport(working)];
}

/** Beside each figure that is attacked: what the dice did to it, or else its chance of being hit. */
function marks() {
  const spared = (answer.spared ?? []).map(({ name, reason }) => [name, { told: reason }]);
  const chances = new Map(answer.targets);
  const attacked = (answer.attacked ?? []).map((name) => {
    const percent = chances.get(name) ?? "";
    const result = rolled.targets?.find((target) => target.name === name);
    const tag = result?.text ?? (percent && `${answer.samples ? "≈" : ""}${percent}`);
    return [name, { kind: result && !result.hit ? "attacked missed" : "attacked", tag, told: `attacked, ${tag}` }];
  });
  return Object.fromEntries([...spared, ...attacked]);
}

function redraw() {
  const scene = form?.map && openScene();
  if (!scene) return;
  const { unit, base, pieces, figure } = form.map;
  map.draw({ scene, unit, base, rings: answer.ruler?.bands, shapes, marks: marks(), selected });
  drawAim(scene, answer.ruler, pieces);
  drawInspector(scene, selected, figure);
}

function select(key) {
  selected = key;
  redraw();
}

function remove(key) {
  if (!exists(openScene(), key)) return;
  setScene(without(openScene(), key));
  select(null);
  map.focus("firer");
}

function add(kind, withNew) {
  const scene = openScene();
  setScene(withNew(scene, map.roomInSight()));
  select(`${kind}:${scene[`${kind}s`]?.length ?? 0}`);
  map.focus(selected);
  map.element.scrollIntoView({ block: "nearest" });
}

async function open(text, name) {
  const found = await ask("open-scene", { ...rules(), text });
  if (found.error) return toast(`${name}: ${found.error}`);
  if (found.ruleset !== state.ruleset) chooseRuleset(found.ruleset);
  if (found.notice) toast(found.notice);
  scenes.add(JSON.stringify(found.scene), name);
}

async function download() {
  const file = houseInForce() ? fileName(house) : "";
  const found = await ask("save-scene", { ...rules(), ...sceneQuestion(openScene() ?? { inputs: {} }), file });
  if (found.error) return toast(found.error);
  saveFile(fileName(scenes), found.text);
  if (file) toast(`The scene names ${file} as its rules. Download that from Tinker, into the same folder.`);
}

byId("add-figure").addEventListener("click", () => add("figure", withNewFigure));
byId("add-wall").addEventListener("click", () => add("wall", withNewWall));
byId("piece-remove").addEventListener("click", () => remove(selected));

function offerOthers() {
  const offer = ({ name }) => html("button", { class: "primary", onclick: () => chooseRuleset(name) }, `Use ${name}`);
  fill(byId("scene-rulesets"), offered.rulesets.filter((each) => each.scenes).map(offer));
}

function draw(found) {
  form = found;
  for (const part of byId("scene").children) part.hidden = (part.id === "no-scene") === Boolean(form.map);
  if (!form.map) return offerOthers();
  scenes.starter = JSON.stringify(form.map.first_scene);
  const scene = openScene();
  if (!scene) {
    toast(`${scenes.current.name} is damaged, and cannot be drawn.`);
    return scenes.set({ deleted: true });
  }
  const id = scenes.current?.id ?? form.ruleset;
  // The first edit turns the starting scene into a document, and the map must not jump under the finger.
  if (id !== shownId && !(shownId === form.ruleset && scenes.current?.past.length)) showAnother();
  shownId = id;
  bar.draw();
  byId("add-wall").hidden = !form.map.pieces.includes("walls");
  // The map measures each figure's distance.
  const asked = ({ name }) => !form.map.pieces.includes(name) && (name !== "distance" || Object.hasOwn(scene.inputs, name));
  inputs.draw(form.fields.filter(asked), scene.inputs, form.unit);
  redraw();
  const question = { ...rules(), ...sceneQuestion(scene) };
  askScene({ ...question, estimate: state.estimate });
  drawDice(question);
}

function showAnother() {
  selected = null;
  map.refit();
}

export const sceneView = { name: "scene", title: "Scene", element: byId("scene"), kind: scenes, draw };
