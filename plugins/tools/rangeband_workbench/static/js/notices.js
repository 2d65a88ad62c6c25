// Telling the user about a refusal, a mistake, a stand-in or something just done.

import { byId, fill, html } from "./dom.js";
import { state, update } from "./state.js";

const TOAST_LASTS = 8000;
let timer;

export const failed = (answer) => Boolean(answer.error || answer.refused);

/** `remedy` is a button that may put it right. */
export function problem(answer, remedy) {
  if (!failed(answer)) return null;
  const toTinker = html("button", { onclick: () => update({ view: "tinker" }, { step: true }) }, "Fix it in Tinker");
  const text = answer.refused ? [html("strong", {}, "Refused. "), answer.refused.reason] : answer.error;
  return html("div", { class: `notice ${answer.refused ? "warn" : "bad"}` }, html("p", {}, text), answer.in_house ? toTinker : remedy);
}

export function notes(lines, standIns = []) {
  const marked = html("p", {}, html("span", { class: "tag warn" }, "Stand-ins"), " Not the game's own: ", standIns.join(", "));
  return html("div", { class: "notes" }, lines.map((line) => html("p", {}, line)), standIns.length > 0 && marked);
}

export const estimateFrom = (samples) => `Estimate from ${samples.toLocaleString("en")} rolls`;

export function tooLarge({ samples }) {
  const button = html("button", { onclick: () => update({ estimate: true }) }, estimateFrom(samples));
  return html("div", { class: "notice" }, html("p", {}, "This is too large for exact odds here."), button);
}

export function toast(text, action) {
  fill(byId("toast"), html("p", {}, text), action);
  clearTimeout(timer);
  timer = setTimeout(() => fill(byId("toast")), TOAST_LASTS);
}

/** A change that throws work away, and so offers to bring it back. */
export function replace(patch, message) {
  const undo = () => {
    fill(byId("toast"));
    update(before, { step: true });
  };
  const before = { ...state };
  update(patch, { step: true });
  toast(message, html("button", { onclick: undo }, "Undo"));
}
