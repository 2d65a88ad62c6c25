// Before and after, as two stepped lines over the same columns. A gap is a shot that the rules refuse.

import { byId, fill, html, svg } from "../dom.js";
import { renderReport, table } from "../report/report.js";
import { roundStep } from "../scales.js";
import { namedBars, SIDES } from "./bars.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [250, 44, 22, 10, 26];
const LETTER = 6.6; // The width of a letter in an axis label, near enough.
let shown = null;
let drawnWidth = 0;

new ResizeObserver(() => shown && byId("chart").clientWidth !== drawnWidth && requestAnimationFrame(() => shown && drawChart(shown))).observe(byId("chart"));

export function clearChart() {
  shown = null;
  fill(byId("chart"));
  fill(byId("chart-table"));
}

export function drawChart(answer) {
  shown = answer;
  drawnWidth = byId("chart").clientWidth;
  if (!drawnWidth) return; // Another view is on show.
  const readout = html("output", { class: "readout" });
  const picture = answer.columns.length > 0 && (answer.named ? namedBars(answer) : [plot(answer, readout), readout]);
  fill(byId("chart"), thisShot(answer.shot), picture, renderReport(answer.notes));
  const rows = answer.columns.map((column) => [column.label, ...SIDES.map((side) => column[side].text), column.change]);
  fill(byId("chart-table"), rows.length > 0 && table({ head: [answer.across, "Before", "After", "Change"], rows }));
}

function thisShot(shot) {
  const side = (name) =>
    html("span", { class: name, title: shot[name].reason }, html("small", {}, name === "before" ? "This shot, before" : "After"), html("strong", { id: name }, shot[name].text));
  return html("p", { class: "versus" }, SIDES.map(side), shot.change && html("span", { class: "tag" }, shot.change));
}

function plot({ columns, percent, across }, readout) {
  const values = columns.flatMap((column) => SIDES.map((side) => column[side].value ?? 0));
  const levels = percent ? [0, 0.25, 0.5, 0.75, 1] : roundLevels(Math.min(0, ...values), Math.max(0, ...values));
  const width = (drawnWidth - LEFT - RIGHT) / columns.length;
  const x = (index) => LEFT + index * width;
  const y = (value) => HEIGHT - BOTTOM - ((value - levels[0]) / (levels.at(-1) - levels[0])) * (HEIGHT - TOP - BOTTOM);
  const cursor = svg("rect", { class: "cursor", y: TOP, height: HEIGHT - TOP - BOTTOM, width: 0 });
  let pointed = -1;

  function point(index) {
    const column = columns[(pointed = Math.min(Math.max(index, 0), columns.length - 1))];
    cursor.setAttribute("x", x(pointed));
    cursor.setAttribute("width", width);
    const told = (side) => `${side} ${column[side].text}`;
    readout.textContent = `${across} ${column.label}: ${SIDES.map(told).join(", ")}. ${column.after.reason ?? column.before.reason ?? ""}`;
  }

  const steps = (side) =>
    columns.map((column, index) => {
      if (column[side].value === null || column.point) return "";
      const joined = (columns[index - 1]?.[side].value ?? null) !== null && !columns[index - 1].point;
      return `${joined ? "L" : "M"}${x(index)} ${y(column[side].value)}H${x(index + 1)}`;
    });
  const dots = (side) =>
    columns.map(({ point: isPoint, [side]: { value } }, index) => isPoint && value !== null && svg("circle", { class: side, cx: x(index + 0.5), cy: y(value), r: side === "before" ? 4 : 2 }));
  const difference = ({ before, after, point: isPoint }, index) => {
    const [one, other] = [y(before.value ?? 0), y(after.value ?? 0)];
    return one !== other && !isPoint && svg("rect", { class: "difference", x: x(index), width, y: Math.min(one, other), height: Math.abs(one - other) });
  };
  const level = (value) => [
    svg("line", { class: "grid", x1: LEFT, x2: x(columns.length), y1: y(value), y2: y(value) }),
    svg("text", { class: "level", x: LEFT - 6, y: y(value) + 4 }, percent ? `${value * 100}%` : `${value}`),
  ];
  let free = 0;
  const tick = ({ tick: text, stretch: atEdges }, index) => {
    const [at, half] = [x(index + (atEdges ? 1 : 0.5)), (text.length * LETTER) / 2];
    const fits = text && at - half > free;
    if (fits) free = at + half + 4;
    return [(fits || columns.length < 25) && text && atEdges && svg("line", { class: "grid", x1: at, x2: at, y1: TOP, y2: HEIGHT - BOTTOM + 4 }), fits && svg("text", { x: at, y: HEIGHT - 7 }, text)];
  };
  const pointAt = (event) => point(Math.floor((event.clientX - event.currentTarget.getBoundingClientRect().left - LEFT) / width));
  const attributes = {
    class: "plot",
    height: HEIGHT,
    tabindex: 0,
    role: "img",
    "aria-label": `Before and after, across ${across}. The numbers follow in a table.`,
    onpointerdown: pointAt,
    onpointermove: pointAt,
    onkeydown: (event) => /^Arrow(Left|Right)$/.test(event.key) && point(pointed + (event.key === "ArrowLeft" ? -1 : 1)),
  };
  const lines = SIDES.map((side) => svg("path", { class: side, d: steps(side).join("") }));
  return svg("svg", attributes, cursor, levels.map(level), columns.map(tick), columns.map(difference), lines, SIDES.map(dots));
}

function roundLevels(least, most) {
  const step = roundStep((most - least || 1) / 5);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(Math.ceil(most / step) - first, 1) + 1 }, (_, index) => +((first + index) * step).toPrecision(6));
}
