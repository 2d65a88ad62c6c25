// Small pieces that the Play view's panels share.

import { fill, html } from "../dom.js";

const drawnFrom = new WeakMap();

/** Fills an element only when `data` has changed. A button that is replaced under a finger loses its tap. */
export function refill(element, data, build) {
  const text = JSON.stringify(data);
  if (drawnFrom.has(element) && drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  fill(element, build(data));
  buttons()[focused]?.focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => html("button", { ...attributes, onclick }, label);

/** A value that has been given, which a tap takes back. */
export const chip = (text, clear) => button(`${text} ×`, clear, { "aria-label": `Clear ${text}` });

export function createDialog(id, ...children) {
  const heading = html("h2", { id: `${id}-heading` });
  const close = button("Close", () => element.close());
  const attributes = { id, class: "panel inputs", "aria-labelledby": heading.id };
  const element = html("dialog", attributes, html("header", {}, heading, close), children);
  return { element, heading };
}
