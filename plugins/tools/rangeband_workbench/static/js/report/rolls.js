// An action's dice, in the order that they were thrown.

import { html } from "../dom.js";

export function rolls({ stages }) {
  return html("ol", { class: "steps", tabindex: 0, "aria-label": "Every die", "aria-live": "off" }, stages.map(stage));
}

function stage({ rolls: throws, note, hit, attack, target }) {
  const which = attack > 0 && html("span", { class: "attack" }, `Attack ${attack}`, target && ` at ${target}`);
  const outcome = note && html("span", { class: hit ? "outcome good" : "outcome" }, note);
  return html("li", {}, which, throws.map(thrown), outcome);
}

/** `shown` begins with the faces, which are drawn as dice. */
function thrown({ label, dice, shown, faces, source }) {
  const drawn = faces.map((face) => html("span", { class: "die" }, `${face}`));
  const rest = shown.slice(faces.join(" ").length);
  return html("span", { class: "throw" }, html("small", {}, `${label} ${dice}`), drawn, rest, source && html("small", {}, source));
}
