// A report's blocks as elements. Their words are final, and this only lays them out.

import { html, plural } from "../dom.js";
import { histogram } from "./histogram.js";

const HOUSE = "house rule"; // The source of the page's own rules.
const LAYOUTS = {
  Text: text,
  Table: table,
  Sum: sum,
  Rolls: rolls,
  Chance: chance,
  Bars: histogram,
  StandIns: standIns,
};

export const blocksOf = (report) => report.sections.flat();

/** `report` is a report's JSON, and `wanted` may leave some blocks out. */
export function renderReport(report, wanted = () => true) {
  return html("div", { class: "report" }, blocksOf(report).filter(wanted).map(renderBlock));
}

export const renderBlock = (block) => LAYOUTS[block.kind](block);

function text(block) {
  if (block.role === "heading") return html("h3", {}, block.text);
  return html("p", { class: `said ${block.role}` }, block.label && html("strong", {}, `${block.label}: `), block.text);
}

/** Each cell knows its heading, so that a narrow screen can show a row as a list. */
export function table({ head, rows, align = "", title = "" }) {
  const side = (index) => ((align[index] ?? (index === 0 ? "<" : ">")) === "<" ? "left" : null);
  const heading = (name, index) => html("th", { scope: "col", class: side(index) }, name);
  const cell = (value, index) => {
    if (index === 0) return html("th", { scope: "row" }, value);
    return html("td", { class: side(index), "data-head": head[index] }, value);
  };
  return html(
    "table",
    { class: head.length > 4 ? "numbers broad" : "numbers" },
    title && html("caption", {}, title),
    html("thead", {}, html("tr", {}, head.map(heading))),
    html("tbody", {}, rows.map((row) => html("tr", {}, row.map(cell)))),
  );
}

function chance({ label, value, percent, detail }) {
  const filled = html("span");
  filled.style.width = `${value * 100}%`;
  const words = html("span", {}, label, html("small", {}, detail));
  const headline = html("p", { class: "headline", role: "status" }, html("strong", {}, percent), words);
  return html("div", { class: "chance" }, headline, html("span", { class: "meter" }, filled));
}

/** One line, which opens to a list. Keys that differ only in their last part share an item. */
function standIns({ keys, label }) {
  const byTable = Map.groupBy(keys.map((key) => key.replaceAll("_", " ").split(".")), (parts) => parts.slice(0, -1).join(" › "));
  const item = ([place, members]) => html("li", {}, place && `${place}: `, members.map((parts) => parts.at(-1)).join(", "));
  const summary = html("summary", {}, html("span", { class: "tag warn" }, label), " ", plural(keys.length, "value"));
  return html("details", { class: "stand-ins notes" }, summary, html("ul", {}, [...byTable].map(item)));
}

/** A sum that brings no new rule starts folded. */
function sum({ heading, totals, void: unapplied, summary, brief }) {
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

function rolls({ stages }) {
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
