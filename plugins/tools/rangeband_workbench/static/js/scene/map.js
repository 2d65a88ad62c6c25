// Draws the map: the pieces where the user has put them, and the cone, danger space and odds that the server found.

import { byId, fill, svg } from "../dom.js";
import { roundStep } from "../scales.js";
import { camera, size, toScreen } from "./camera.js";
import { heading } from "./pieces.js";

const FINGER = 16; // The least radius, in pixels, that is easy to catch.
const map = byId("map");

/** `answer` may be a move behind `scene`. `cone` is the last one allowed, which stays faintly through a refusal. */
export function drawMap(scene, answer, cone, selected) {
  const focused = map.contains(document.activeElement) && document.activeElement.dataset.key;
  camera.size = size();
  const radius = Math.max(((answer.base ?? 1) / 2) * camera.scale, 5);
  const piece = (key, label, kind, ...shapes) =>
    svg("g", { "data-key": key, class: `piece ${kind}${selected === key ? " selected" : ""}`, tabindex: 0, role: "button", "aria-label": label }, shapes);
  fill(
    map,
    grid(answer.ruler?.unit ?? ""),
    (answer.ruler?.bands ?? []).map((band) => ring(scene, band)),
    scene.spray && cone?.length > 0 && svg("polygon", { "data-key": "cone", class: answer.cone ? "cone" : "cone refused", points: path(cone) }),
    lineOfFire(scene),
    (answer.danger ?? []).map((space) => dangerSpace(scene, space, radius)),
    scene.walls.map((wall, index) => wallPieces(wall, index, piece)),
    scene.spray && handles(scene, cone, piece),
    scene.figures.map((figure, index) => figurePiece(figure, `figure:${index}`, answer, radius, piece)),
    piece("firer", `The firer, at ${scene.at}`, "firer", disc(scene.at, radius), label(scene.at, radius + 14, "Firer")),
  );
  if (focused) focusPiece(focused);
}

export const focusPiece = (key) => map.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });

const path = (points) => points.map(toScreen).join(" ");

function circle(point, r, kind) {
  const [cx, cy] = toScreen(point);
  return svg("circle", { cx, cy, r, class: kind });
}

const disc = (point, radius) => [circle(point, Math.max(radius + 4, FINGER), "reach"), circle(point, radius, "disc")];

function label(point, below, text, kind) {
  const [x, y] = toScreen(point);
  return svg("text", { x, y: y + below, class: kind }, text);
}

function grid(unit) {
  const step = roundStep(18 / camera.scale);
  const [[width, height], gap] = [camera.size, step * camera.scale];
  const [x, y] = toScreen([0, 0]);
  let lines = "";
  for (let at = x % gap; at < width; at += gap) lines += `M${at} 0V${height}`;
  for (let at = y % gap; at < height; at += gap) lines += `M0 ${at}H${width}`;
  return [svg("path", { class: "grid", d: lines }), svg("text", { class: "scale", x: 10, y: height - 10 }, `A square is ${+step.toPrecision(2)} ${unit}`)];
}

/** A ring is named where it leaves the top of the map, or else at its own top. */
function ring(scene, { name, limit, text }) {
  const [[x, y], r] = [toScreen(scene.at), limit * camera.scale];
  const top = Math.max(y - r + 16, 16);
  const named = y - top < r && y + r > 0 && { x: y - r > 0 ? x + 56 : x + Math.sqrt(r * r - (y - top) ** 2) - 6, y: top };
  return [circle(scene.at, r, "ring"), named && svg("text", { class: "ring-name", "aria-hidden": "true", ...named }, `Band ${name}: ${text}`)];
}

function lineOfFire(scene) {
  const end = scene.spray?.toward ?? scene.figures.find(({ name }) => name === scene.target)?.at;
  return end && svg("polyline", { class: "line-of-fire", points: path([scene.at, end]) });
}

function dangerSpace(scene, { name, reach }, radius) {
  const figure = scene.figures.find((each) => each.name === name);
  return figure && circle(figure.at, radius + reach * camera.scale, "danger");
}

function wallPieces(wall, index, piece) {
  const line = (kind) => svg("polyline", { class: kind, points: path(wall) });
  return [
    piece(`wall:${index}`, `Wall ${index + 1}`, "wall", line("reach"), line("bricks")),
    wall.map((point, place) => piece(`wall:${index}:${place}`, `Wall ${index + 1}, point ${place + 1}, at ${point}`, "handle corner", disc(point, 4))),
  ];
}

function handles(scene, cone, piece) {
  const { toward, width } = scene.spray;
  const [x, y] = heading(scene);
  const clear = 14 / camera.scale; // Keeps the handle of a narrow cone clear of its aim.
  const marker = cone?.[2] && [cone[2][0] - y * clear, cone[2][1] + x * clear];
  return [
    marker && piece("width", `The cone's width, ${width}`, "handle", disc(marker, 5), label(marker, -11, "width", "hint")),
    piece("aim", `The cone's aim, at ${toward}`, "handle", disc(toward, 7), label(toward, 21, "aim", "hint")),
  ];
}

function figurePiece(figure, key, answer, radius, piece) {
  const odds = answer.targets?.find(({ name }) => name === figure.name);
  const spared = answer.spared?.find(({ name }) => name === figure.name);
  const attacked = Boolean(answer.spared) && !spared;
  const fate = odds ? `attacked, any hit ${odds.hit.text}` : (spared?.reason ?? "");
  return piece(
    key,
    `${figure.name}, at ${figure.at}: ${fate}`,
    attacked ? "figure attacked" : "figure",
    svg("title", {}, `${figure.name}: ${fate}`),
    disc(figure.at, radius),
    label(figure.at, radius + 14, figure.name),
    odds && label(figure.at, -radius - 6, `${answer.samples ? "≈" : ""}${odds.hit.text}`, "chance"),
  );
}
