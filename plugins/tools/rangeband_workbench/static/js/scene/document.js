// The open scene. Its text is JSON: the form's `inputs`, the pieces, and the way of firing that is `idle` just now.

import { DocumentKind } from "../documents/kinds.js";
import { everyPoint } from "./pieces.js";

export const scenes = new DocumentKind("scene", "scene");

/** The scene, or `null` if it came in a link that was cut short or edited, and the map could not draw it. */
export function openScene() {
  try {
    // An object with a toString of its own throws wherever it is shown.
    const scene = JSON.parse(scenes.text, (key, value) => (key === "toString" ? undefined : value));
    return isDrawable(scene) ? scene : null;
  } catch {
    return null;
  }
}

export const setScene = (scene, gesture = null) => scenes.edit(JSON.stringify(scene), gesture);

/** What a question says of a scene. */
export function sceneQuestion(scene) {
  const pieces = Object.entries(scene).filter(([key]) => key !== "inputs" && key !== "idle");
  return { inputs: scene.inputs, scene: Object.fromEntries(pieces) };
}

function isDrawable(scene) {
  const isPoint = (point) => point.length === 2 && point.every(Number.isFinite);
  const texts = [...Object.values(scene.inputs), ...scene.figures.map((figure) => figure.name)];
  const wallsStand = (scene.walls ?? []).every((wall) => wall.length > 1);
  return isPoint(scene.at) && everyPoint(scene).every(isPoint) && texts.every((text) => typeof text === "string") && wallsStand;
}
