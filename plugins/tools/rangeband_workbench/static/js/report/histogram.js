// One measure's chances, as bars. Pointing at a bar, a tap, or the arrow keys, read it out.

import { html, svg } from "../dom.js";

const HEIGHT = 84;
const MOST_LABELS = 9;
const FEW = 7;
const TOWERING = 3;

export function histogram({ name, title, bars }) {
  // Among many bars the misses often dwarf the rest, so their bar is drawn broken.
  const tallest = Math.max(...bars.filter(({ last }) => last !== 0).map(({ value }) => value));
  const broken = ({ value }) => bars.length > FEW && value > TOWERING * tallest;
  const top = bars.some(broken) ? 1.15 * tallest : Math.max(...bars.map(({ value }) => value));
  const peak = bars.find(({ value }) => value === tallest);
  const width = 100 / bars.length;
  const every = Math.ceil(bars.length / MOST_LABELS);
  const readout = html("output", { class: "readout" });
  let pointed = -1;

  function point(index) {
    const bar = bars[(pointed = index)];
    columns.forEach((column, each) => column.classList.toggle("pointed", each === index));
    readout.textContent = bar ? `${bar.label}: ${bar.percent} · ${bar.first} or more: ${bar.or_more}` : "";
  }

  const columns = bars.map((bar, index) => {
    const height = Math.max(Math.min(bar.value / top, 1) * (HEIGHT - 16), 1);
    const x = `${(index + 0.5) * width}%`;
    return svg(
      "g",
      { onpointerenter: () => point(index) },
      svg("rect", { class: "reach", x: `${index * width}%`, width: `${width}%`, height: HEIGHT }),
      svg("rect", { class: bar.last ? "bar" : "bar nothing", x: `${(index + 0.08) * width}%`, width: `${width * 0.84}%`, y: HEIGHT - height, height, rx: 2 }),
      broken(bar) && svg("line", { class: "break", x1: `${index * width}%`, x2: `${(index + 1) * width}%`, y1: 36, y2: 30 }),
      (bars.length <= FEW || bar.last === 0 || (bar === peak && index > bars.length / 8)) && svg("text", { class: "chance", x, y: HEIGHT - height - 4 }, bar.percent),
      index % every === 0 && svg("text", { x, y: HEIGHT + 14 }, bars.length <= FEW ? bar.label : `${bar.first}`),
    );
  });

  function onkeydown(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) point(Math.min(Math.max(pointed + by, 0), bars.length - 1));
  }

  const told = `${title}. ${bars.map((bar) => `${bar.label}: ${bar.percent}`).join(", ")}`;
  // A finger leaves as soon as it lifts, and its bar must stay read out.
  const onpointerleave = ({ pointerType }) => pointerType === "mouse" && point(-1);
  const chart = { height: HEIGHT + 18, tabindex: 0, role: "img", "aria-label": told, onkeydown, onpointerleave, onblur: () => point(-1) };
  const caption = html("figcaption", {}, title);
  return html("figure", { class: "histogram", "data-measure": name }, caption, svg("svg", chart, columns), readout);
}
