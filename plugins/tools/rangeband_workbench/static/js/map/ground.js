// What lies under a map's pieces: the grid, the range rings, and the shapes that the game's hooks give.

import { svg } from "../dom.js";
import { roundStep } from "../scales.js";

const LEAST_SQUARE = 18; // Pixels.

export const path = (camera, points) => points.map((point) => camera.toScreen(point)).join(" ");

export function circle(camera, point, radius, kind) {
  const [cx, cy] = camera.toScreen(point);
  return svg("circle", { cx, cy, r: radius, class: kind });
}

/** `unit` has the `name` and `size` of the unit that distances are shown in. */
export function grid(camera, unit) {
  const step = roundStep(LEAST_SQUARE / camera.scale / unit.size);
  const gap = step * unit.size * camera.scale;
  const [width, height] = camera.size;
  const [x, y] = camera.toScreen([0, 0]);
  let lines = "";
  for (let at = x % gap; at < width; at += gap) lines += `M${at} 0V${height}`;
  for (let at = y % gap; at < height; at += gap) lines += `M0 ${at}H${width}`;
  const scale = svg("text", { class: "scale", x: 10, y: height - 10 }, `A square is ${+step.toPrecision(2)} ${unit.name}`);
  return [svg("path", { class: "grid", d: lines }), scale];
}

/** A ring is named where it leaves the top of the map, or else at its own top. */
export function ring(camera, centre, { name, reach, text }) {
  if (reach === null) return null;
  const [x, y] = camera.toScreen(centre);
  const radius = reach * camera.scale;
  const top = Math.max(y - radius + 16, 16);
  const inSight = y - top < radius && y + radius > 0;
  const end = y - radius > 0 ? x + 56 : x + Math.sqrt(radius ** 2 - (y - top) ** 2) - 6;
  const named = inSight && svg("text", { class: "ring-name", "aria-hidden": "true", x: end, y: top }, `Band ${name}: ${text}`);
  return [circle(camera, centre, radius, "ring"), named];
}

/** A spray's area can be dragged. Shapes that are `stale` are the last that the rules allowed. */
export function shapes(camera, scene, { areas = [], circles = [], lines = [], stale = false }) {
  const title = (label) => svg("title", {}, label);
  const area = ({ label, points }) => {
    const attributes = { "data-key": scene.spray && "cone", class: stale ? "cone refused" : "cone" };
    return svg("polygon", { ...attributes, points: path(camera, points) }, title(label));
  };
  const blast = ({ centre, radius, around }) => {
    const follows = scene.figures.find(({ name }) => name === around);
    return circle(camera, follows?.at ?? centre, radius * camera.scale, "danger");
  };
  const line = ({ points }) => svg("polyline", { class: "line-of-fire", points: path(camera, points) });
  return [areas.map(area), !stale && [circles.map(blast), lines.map(line)]];
}
