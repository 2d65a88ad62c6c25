// Telling the user about a refusal, a mistake, a stand-in or something just done.

import { byId, fill, html } from "./dom.js";
import { button } from "./parts.js";
import { update } from "./state.js";

const TOAST_LASTS = 8000;
let timer;

export const failed = (answer) => Boolean(answer.error || answer.refused);

export const reasonOf = (answer) => answer.refused?.reason ?? answer.error;

/** `remedy` is a button that may put it right. */
export function problem(answer, remedy) {
  if (!failed(answer)) return null;
  const toTinker = button("Fix it in Tinker", () => update({ view: "tinker" }, { step: true }));
  const text = answer.refused ? [html("strong", {}, "Refused. "), answer.refused.reason] : answer.error;
  return html("div", { class: `notice ${answer.refused ? "warn" : "bad"}` }, html("p", {}, text), answer.in_house ? toTinker : remedy);
}

export function tooLarge({ samples }) {
  const estimate = button(`Estimate from ${samples.toLocaleString("en")} rolls`, () => update({ estimate: true }));
  return html("div", { class: "notice" }, html("p", {}, "This is too large for exact odds here."), estimate);
}

/** `actions` are functions, by the labels of their buttons. */
export function toast(text, actions = {}) {
  const choose = (act) => {
    fill(byId("toast"));
    act();
  };
  const choice = ([label, act]) => button(label, () => choose(act));
  fill(byId("toast"), html("p", {}, text), Object.entries(actions).map(choice));
  clearTimeout(timer);
  timer = setTimeout(() => fill(byId("toast")), TOAST_LASTS);
}
