// The bar at the top: views, ruleset, the house rule's switch, and light or dark.

import { toAddress } from "./address.js";
import { byId, fill, html, option, setValue } from "./dom.js";
import { lastStateOf, state, update } from "./state.js";

const links = document.querySelectorAll("nav a");
const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

export const chooseRuleset = (name) => update(lastStateOf(name), { step: true });

export function startHeader({ rulesets, broken }) {
  fill(
    byId("ruleset"),
    rulesets.map(({ name }) => option(name)),
    broken.map(({ name, reason }) => html("option", { disabled: true, title: reason }, `${name} (will not load)`)),
  );
  byId("ruleset").addEventListener("change", (event) => chooseRuleset(event.target.value));
  byId("use-house").addEventListener("change", (event) => update({ houseOff: !event.target.checked }));
  byId("theme").addEventListener("click", switchTheme);
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      update({ view: link.dataset.view }, { step: link.dataset.view !== state.view });
    });
  }
}

export function drawHeader(form) {
  setValue(byId("ruleset"), state.ruleset);
  byId("house-switch").hidden = !state.house;
  byId("use-house").checked = !state.houseOff;
  for (const link of links) {
    const current = link.dataset.view === state.view;
    link.href = toAddress({ ...state, view: link.dataset.view });
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent}: ${state.ruleset} · rangeband`;
  }
  if (form) fill(byId("credit"), html("strong", {}, form.title), " ", form.credit);
}

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", (root.dataset.theme = dark ? "light" : "dark"));
}
