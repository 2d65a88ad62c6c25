// The one state of the page, kept in the address. Each ruleset's last state is also kept in this browser.

import { fromAddress, toAddress } from "./address.js";

const WRITE_EVERY = 400; // Milliseconds. Browsers ignore or refuse faster changes to the address.
const LAST_SEEN = "address";

export const state = fromAddress(latestAddress());
let changed = () => {};
let timer = null;

export function onChange(listener) {
  changed = listener;
}

/** With `step`, the browser's Back button undoes the change. */
export function update(patch, { step = false } = {}) {
  if (step) write();
  Object.assign(state, patch);
  if (step) history.pushState(null, "", toAddress(state));
  timer ??= setTimeout(write, WRITE_EVERY);
  changed();
}

/** Where the user left off with a ruleset, or a blank start. */
export function lastStateOf(ruleset) {
  return { ...fromAddress(localStorage.getItem(`ruleset:${ruleset}`) ?? ""), ruleset, view: state.view };
}

/** The house rule now extends another ruleset, and takes the page there. Back shows what that ruleset had. */
export function followHouseRule(ruleset, inputs) {
  const { house } = state;
  if (lastStateOf(state.ruleset).house === house) keep({ ...state, house: null });
  Object.assign(state, lastStateOf(ruleset));
  update({ house, houseOff: false, inputs }, { step: true });
}

/** The rules in force, as every question names them. */
export const rules = () => ({ ruleset: state.ruleset, house: state.houseOff ? "" : (state.house ?? "") });

function write() {
  clearTimeout(timer);
  timer = null;
  history.replaceState(null, "", toAddress(state));
  keep(state);
}

function keep(each) {
  try {
    localStorage.setItem(`ruleset:${each.ruleset}`, toAddress(each));
  } catch {
    // The browser's store is full. The address still holds everything.
  }
}

/** A reload fetches the address as it stood, which may be an edit or two behind. */
function latestAddress() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return (reloaded && sessionStorage.getItem(LAST_SEEN)) || location.hash;
}

addEventListener("pagehide", () => {
  sessionStorage.setItem(LAST_SEEN, toAddress(state));
  if (timer !== null) keep(state);
});

addEventListener("popstate", () => {
  keep(state);
  const found = fromAddress(location.hash);
  update(found.ruleset ? found : { view: found.view });
});
