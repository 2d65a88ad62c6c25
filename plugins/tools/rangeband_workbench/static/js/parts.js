// Small pieces that the views share.

import { fill, html } from "./dom.js";

const drawnFrom = new WeakMap();

/** Fills an element only when `data` has changed. That is quicker, and a button replaced under a finger loses its tap. */
export function refill(element, data, build) {
  const text = JSON.stringify(data);
  if (drawnFrom.has(element) && drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = element.contains(document.activeElement) && buttons().indexOf(document.activeElement);
  fill(element, build(data));
  if (focused !== false) buttons()[focused]?.focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => html("button", { ...attributes, onclick }, label);

/** A value that has been given, which a tap takes back. */
export const chip = (text, clear, name = text) => button(`${text} ×`, clear, { "aria-label": `Clear ${name}` });

export const optionGroup = (label, options) => options.length > 0 && html("optgroup", { label }, options);

export function createDialog(id, title, ...children) {
  const heading = html("h2", { id: `${id}-heading` }, title);
  const header = html("header", {}, heading, button("Close", () => dialog.close()));
  const dialog = html("dialog", { id, class: "panel inputs", "aria-labelledby": heading.id }, header, children);
  return dialog;
}
