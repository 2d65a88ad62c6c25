// The explained sum of each kind of attack.

import { html, plural } from "../dom.js";

/** Of many sums, only the first starts open. */
export function sums(answer, open = 1) {
  return answer.sums.map((sum, index) => {
    const count = answer.attacks > 1 && `${plural(sum.count, "attack")}: `;
    const heading = html("summary", {}, count, sum.heading, " ", html("span", { class: "tag" }, `band ${sum.band}`));
    const body = html("table", {}, sum.subjects.map(subject), sum.void.length > 0 && notApplied(sum.void));
    return html("details", { class: "sum", open: index < open }, heading, body, html("p", { class: "verdict" }, sum.summary));
  });
}

function subject({ label, total, lines }) {
  const last = html("tr", { class: "total" }, html("td", {}, total), html("th", { scope: "row", colspan: 2 }, label));
  return html("tbody", {}, lines.map(line), last);
}

function notApplied(lines) {
  const heading = html("tr", {}, html("th", { colspan: 3, scope: "rowgroup" }, "Not applied"));
  return html("tbody", { class: "void" }, heading, lines.map(line));
}

function line({ value, label, note, source, own }) {
  const reason = html("td", {}, label, note && html("small", {}, note));
  return html("tr", { class: own && "own" }, html("td", {}, value), reason, html("td", { class: "source", title: source }, source));
}
