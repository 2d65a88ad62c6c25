// Which part of the table the map shows. The table's y runs up, and the screen's runs down.

import { byId } from "../dom.js";

const MARGIN = 48;
const [FURTHEST, NEAREST] = [0.01, 200];
const map = byId("map");

export const camera = { centre: [0, 0], scale: 20 };

export const size = () => [map.clientWidth, map.clientHeight];

export function toScreen([x, y]) {
  const [width, height] = camera.size;
  return [width / 2 + (x - camera.centre[0]) * camera.scale, height / 2 - (y - camera.centre[1]) * camera.scale];
}

export function zoom(times) {
  camera.scale = Math.min(Math.max(camera.scale * times, FURTHEST), NEAREST);
}

export function fit(points) {
  const ends = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
  camera.centre = ends.map(([least, most]) => (least + most) / 2);
  camera.scale = Math.min(...size().map((room, axis) => Math.max(room - 2 * Math.min(MARGIN, room / 12), 1) / Math.max(ends[axis][1] - ends[axis][0], 8)));
  zoom(1);
}
