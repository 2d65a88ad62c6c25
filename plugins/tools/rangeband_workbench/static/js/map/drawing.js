// A map's elements: the pieces where the user has put them, over the ground, with their labels on top.

import { svg } from "../dom.js";
import { heading } from "../scene/pieces.js";
import { circle, grid, path, ring, shapes } from "./ground.js";
import { placeLabels } from "./labels.js";

const LEAST_RADIUS = 5;
const CLEAR = 14; // Pixels that keep the handle of a narrow cone off its aim.

/** The round pieces, each with its `key`, its place `at`, and its `radius` in pixels. */
export function discsOf(camera, { scene, base = 1, shapes: found = {}, marks = {} }) {
  const radius = Math.max((base / 2) * camera.scale, LEAST_RADIUS);
  const figures = scene.figures.map(({ name, at }, index) => {
    const { kind = "", tag = "", told = "" } = Object.hasOwn(marks, name) ? marks[name] : {};
    return { key: `figure:${index}`, at, radius, kind: `figure ${kind}`, name, tag, told: `${name}, at ${at}: ${told}` };
  });
  const corners = (scene.walls ?? []).flatMap((wall, index) =>
    wall.map((at, place) => {
      const told = `Wall ${index + 1}, point ${place + 1}, at ${at}`;
      return { key: `wall:${index}:${place}`, at, radius: 4, kind: "handle corner", told };
    }),
  );
  const firer = scene.at && { key: "firer", at: scene.at, radius, kind: "firer", name: "Firer", told: `The firer, at ${scene.at}` };
  return [...corners, ...handles(camera, scene, found.areas?.[0]), ...figures, firer].filter(Boolean);
}

/** The width's handle is at the last corner of the spray's area. */
function handles(camera, scene, area) {
  if (!scene.spray || !scene.at) return [];
  const { toward, width } = scene.spray;
  const aim = { key: "aim", at: toward, radius: 7, kind: "handle", name: "aim", told: `The cone's aim, at ${toward}` };
  const corner = area?.points.at(-1);
  if (!corner) return [aim];
  const [x, y] = heading(scene).map((length) => (length * CLEAR) / camera.scale);
  const at = [corner[0] - y, corner[1] + x];
  return [{ key: "width", at, radius: 5, kind: "handle", name: "width", told: `The cone's width, ${width}` }, aim];
}

export function drawing(camera, picture) {
  const { scene, unit, rings = [], selected } = picture;
  const discs = discsOf(camera, picture);
  const piece = (key, told, kind, ...parts) => {
    const classes = `piece ${kind}${selected === key ? " selected" : ""}`;
    const attributes = { "data-key": key, class: classes, tabindex: 0, role: "button", "aria-label": told };
    return svg("g", attributes, svg("title", {}, told), parts);
  };
  const wall = (points, index) => {
    const line = (kind) => svg("polyline", { class: kind, points: path(camera, points) });
    return piece(`wall:${index}`, `Wall ${index + 1}`, "wall", line("reach"), line("bricks"));
  };
  const disc = ({ key, told, kind, at, radius }) =>
    piece(key, told, kind, circle(camera, at, radius + 4, "reach"), circle(camera, at, radius, "disc"));
  return [
    grid(camera, unit),
    rings.map((band) => ring(camera, picture.ringsAround ?? scene.at, band)),
    shapes(camera, scene, picture.shapes ?? {}),
    (scene.walls ?? []).map(wall),
    discs.map(disc),
    labels(camera, discs, selected),
  ];
}

/** Where there is no room for all, the chosen piece is named first, then those with a tag, and handles last. */
function labels(camera, discs, selected) {
  const rank = ({ key, tag, kind }) => [key === selected, tag, kind !== "handle", true].findIndex(Boolean);
  const named = discs.filter(({ name }) => name).sort((one, other) => rank(one) - rank(other));
  const wanted = named.map((disc) => ({ ...disc, at: camera.toScreen(disc.at), text: `${disc.name} ${disc.tag ?? ""}`.trim() }));
  const placed = placeLabels(wanted, camera.size);
  const leader = ({ at, centre }) => svg("line", { class: "leader", x1: at[0], y1: at[1], x2: centre[0], y2: centre[1] });
  const text = ({ name, tag, kind, centre: [x, y] }) => {
    const attributes = { x, y: y + 4, class: kind === "handle" ? "label hint" : "label", "aria-hidden": "true" };
    return svg("text", attributes, name, tag && [" ", svg("tspan", { class: "tag-text" }, tag)]);
  };
  return [placed.filter(({ far }) => far).map(leader), placed.map(text)];
}
