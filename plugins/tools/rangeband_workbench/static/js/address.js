// The page's state as the part of the address after #, which a browser never sends to a server.

import { everyPoint } from "./scene/pieces.js";

export const VIEWS = ["shoot", "tinker", "scene", "cards"];
const TEXTS = ["ruleset", "event", "dice", "seed", "measure", "vary"];
const FILES = ["house", "roster"]; // null until there is one, since an emptied file is still the user's.
const FLAGS = ["houseOff", "estimate"];
const INPUT = "in.";

export function toAddress(state) {
  const query = new URLSearchParams();
  for (const name of TEXTS) if (state[name]) query.set(name, state[name]);
  for (const [name, value] of Object.entries(state.inputs ?? {})) query.set(INPUT + name, value);
  for (const name of FLAGS) if (state[name]) query.set(name, "yes");
  for (const name of FILES) if (state[name] !== null) query.set(name, state[name]);
  if (state.scene) query.set("scene", JSON.stringify({ inputs: state.sceneInputs, ...state.scene }));
  return `#${state.view}?${query}`;
}

export function fromAddress(hash) {
  const [, view, rest] = hash.match(/^#?([^?]*)\??(.*)$/s);
  const query = new URLSearchParams(rest);
  const inputs = [...query].filter(([key]) => key.startsWith(INPUT)).map(([key, text]) => [key.slice(INPUT.length), text]);
  return {
    view: VIEWS.includes(view) ? view : VIEWS[0],
    inputs: inputs.length ? Object.fromEntries(inputs) : null,
    ...Object.fromEntries(TEXTS.map((name) => [name, query.get(name) ?? ""])),
    ...Object.fromEntries(FILES.map((name) => [name, query.get(name)])),
    ...Object.fromEntries(FLAGS.map((name) => [name, query.has(name)])),
    ...readScene(query.get("scene")),
  };
}

/** An address may have been cut short or edited, so a scene that the map could not draw counts as none. */
function readScene(text) {
  try {
    const { inputs, ...scene } = JSON.parse(text);
    const { figures, walls } = scene;
    const drawable = everyPoint(scene).every((point) => point.length === 2 && point.every(Number.isFinite));
    const typed = [...Object.values(inputs), ...figures.map((figure) => figure.name)].every((each) => typeof each === "string");
    if (drawable && typed && walls.every((wall) => wall.length > 1)) return { scene, sceneInputs: inputs };
  } catch {
    // Falls through to no scene.
  }
  return { scene: null, sceneInputs: {} };
}
