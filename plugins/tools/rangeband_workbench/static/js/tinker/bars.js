// Before and after for values that have names, such as weapons: a row for each, so that every name has room.

import { html } from "../dom.js";

export const SIDES = ["before", "after"];

export function namedBars({ columns, percent }) {
  const sizes = columns.flatMap((column) => SIDES.map((side) => Math.abs(column[side].value ?? 0)));
  const most = percent ? 1 : Math.max(...sizes) || 1;
  const bar = (side, { value, text, reason }) => {
    const filled = html("i");
    filled.style.setProperty("--share", Math.abs(value ?? 0) / most);
    return html("span", { class: side, title: reason }, filled, text);
  };
  const row = (column) => [html("dt", {}, column.label), html("dd", {}, SIDES.map((side) => bar(side, column[side])))];
  return html("dl", { class: "named-bars" }, columns.map(row));
}
