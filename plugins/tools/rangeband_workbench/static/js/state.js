// Where this tab is: the view, the ruleset, the shot, and which documents are `open`. It holds no document's text.

import { fromAddress } from "./address.js";
import { inBrowser } from "./storage.js";

export const blankState = () => ({ ...fromAddress("").place, open: {} });

export const state = blankState();
const listeners = [];

export function onChange(listener) {
  listeners.push(listener);
}

/** With `step`, the browser's Back button undoes the change. */
export function update(patch, { step = false } = {}) {
  Object.assign(state, patch);
  for (const listener of listeners) listener({ step });
}

/** Where the user left off with a ruleset, or a blank start. */
export function lastStateOf(ruleset) {
  return { ...blankState(), ...inBrowser.get(`state:${ruleset}`), ruleset, view: state.view };
}

export function rememberState(each) {
  inBrowser.set(`state:${each.ruleset}`, each);
}
