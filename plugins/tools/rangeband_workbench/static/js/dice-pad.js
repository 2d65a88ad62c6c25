// A pad of the faces that the next physical dice can show, with a way back.

import { html } from "./dom.js";
import { button, refill } from "./parts.js";

const MOST_FACES = 100;

/** Gives `{element, draw(wanted, typed)}`. `set(typed)` hears of the dice so far, as they would be typed. */
export function createDicePad(set, mostFaces = MOST_FACES) {
  const prompt = html("p", { class: "wanted", role: "status" });
  const keys = html("div", { class: "faces", role: "group", "aria-label": "The faces" });
  const back = html("button", { class: "back", onclick: takeBack }, "⌫ Take back");
  const phrases = new Set(); // Faces of several words.
  let typed = "";

  function add(face) {
    const isPhrase = face.includes(" ");
    if (isPhrase) phrases.add(face);
    change(isPhrase ? `${typed}, ${face},` : `${typed} ${face}`);
  }

  function takeBack() {
    const text = typed.replace(/[\s,;]+$/, "");
    const phrase = [...phrases].find((face) => text.endsWith(face));
    change(phrase ? text.slice(0, -phrase.length) : text.replace(/[^\s,;]+$/, ""));
  }

  /** Quick taps may outrun the answers, so the pad keeps its own count of them. */
  function change(text) {
    typed = text.replace(/^[\s,]+|\s+$/g, "");
    set(typed);
  }

  /** `wanted` is the answer's, or nothing once the dice are complete. */
  function draw(wanted, dice) {
    typed = dice;
    back.hidden = !typed.trim();
    const toGo = () => wanted?.left < wanted?.count && [" ", html("span", { class: "tag" }, `${wanted.left} to go`)];
    refill(prompt, wanted, () => [wanted?.prompt, toGo()]);
    const faces = wanted && wanted.faces.length <= mostFaces ? wanted.faces.map(String) : [];
    refill(keys, faces, () => faces.map((face) => button(face, () => add(face))));
  }

  return { element: html("div", { class: "dice-pad" }, prompt, keys, back), draw };
}
