// A report's blocks as elements. Their words are final, and this only lays them out.

import { html, plural } from "../dom.js";
import { histogram } from "./histogram.js";
import { rolls } from "./rolls.js";
import { sum } from "./sum.js";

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
