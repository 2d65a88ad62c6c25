// The working of an attack, line by line.

import { html } from "../dom.js";

const HOUSE = "house rule"; // The source of the page's own rules.

/** A sum that brings no new rule starts folded. */
export function sum({ heading, totals, void: unapplied, summary, brief }) {
  const body = html("table", {}, totals.map(total), unapplied.length > 0 && notApplied(unapplied));
  const details = html("details", { open: !brief }, html("summary", {}, heading), body);
  return html("div", { class: "sum" }, details, html("p", { class: "verdict" }, summary));
}

function total({ label, value, lines }) {
  const last = html("tr", { class: "total" }, html("td", {}, value), html("th", { scope: "row", colspan: 2 }, label));
  return html("tbody", {}, lines.map(line), last);
}

function notApplied(lines) {
  const heading = html("tr", {}, html("th", { colspan: 3, scope: "rowgroup" }, "Not applied"));
  return html("tbody", { class: "void" }, heading, lines.map(line));
}

function line({ value, label, source }) {
  const cells = [html("td", {}, value), html("td", {}, label), html("td", { class: "source" }, source)];
  return html("tr", { class: source === HOUSE && "own" }, cells);
}
