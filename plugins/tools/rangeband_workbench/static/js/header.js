// The bar at the top: views, ruleset, the house rule's switch, Share, and light or dark.

import { toAddress } from "./address.js";
import { byId, fill, html, option, setValue } from "./dom.js";
import { house } from "./house.js";
import { optionGroup, refill } from "./parts.js";
import { offered } from "./rulesets.js";
import { share } from "./share.js";
import { lastStateOf, state, update } from "./state.js";
import { attempt } from "./storage.js";
import { currentView, views } from "./views.js";

const root = document.documentElement;
let links = [];

export const chooseRuleset = (name) => update(lastStateOf(name), { step: true });

export const chooseView = (view) => update({ view }, { step: view !== currentView().name });

export function startHeader() {
  links = views.map(({ name, title }) => html("a", { href: `#${name}`, "data-view": name }, title));
  fill(document.querySelector("nav"), links);
  root.dataset.theme = attempt("localStorage", (items) => items.getItem("theme")) ?? "";
  byId("theme").addEventListener("click", switchTheme);
}

/** The rest of the bar needs to know the rulesets. */
export function offerRulesets() {
  fill(
    byId("ruleset"),
    offered.rulesets.filter(({ gallery }) => !gallery).map(({ name }) => option(name)),
    optionGroup("Gallery", offered.rulesets.filter(({ gallery }) => gallery).map(({ name }) => option(name))),
    offered.broken.map(({ name, reason }) => html("option", { disabled: true, title: reason }, `${name} (will not load)`)),
  );
  byId("ruleset").addEventListener("change", (event) => chooseRuleset(event.target.value));
  byId("use-house").addEventListener("change", (event) => update({ houseOff: !event.target.checked }));
  byId("share").addEventListener("click", share);
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      chooseView(link.dataset.view);
    });
  }
}

export function drawHeader(form) {
  setValue(byId("ruleset"), state.ruleset);
  byId("house-switch").hidden = !house.current;
  byId("house-name").textContent = house.current?.name ?? "";
  byId("use-house").checked = !state.houseOff;
  for (const link of links) {
    const current = link.dataset.view === currentView().name;
    link.href = toAddress({ view: link.dataset.view, ruleset: state.ruleset });
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent}: ${state.ruleset} · rangeband`;
  }
  if (form) refill(byId("credit"), [form.title, form.credit], ([title, credit]) => [html("strong", {}, title), " ", credit]);
}

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  attempt("localStorage", (items) => items.setItem("theme", root.dataset.theme));
}
