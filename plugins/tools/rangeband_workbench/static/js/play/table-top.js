// The units on the map. A tap chooses one, as on its card, and each drag is one action once the finger lifts.

import { html } from "../dom.js";
import { createMap } from "../map/map.js";
import { button, refill } from "../parts.js";
import { parts, withNewWall } from "../scene/pieces.js";
import { act } from "./game.js";
import { changeOrder, order, placeOf, tapUnit } from "./order.js";

const SIDE_COLOURS = 3;

let board = null;
let shot = {};
let selected = null;
let spraying = false;
let dragged = null; // The `scene` and `key` of a piece under the finger.
let dropped = null; // The `scene` with that piece let go, and the `board` that does not yet have it there.

const map = createMap({ move, tap });
const removeWall = button("Remove wall", () => setWalls(board.map.walls.toSpliced(parts(selected).index, 1)));
const addWall = button("Add wall", () => setWalls(withNewWall(board.map, map.roomInSight()).walls));
const absent = html("span", { class: "buttons" });
map.element.append(html("div", { class: "buttons walls" }, addWall, removeWall));
export const tableTop = html("div", { id: "play-map" }, map.element, absent);
for (const end of ["pointerup", "pointercancel", "keyup"]) map.element.addEventListener(end, drop);

export const refitMap = map.refit;

/** `found` is what the sheet knows of the shot: its `shapes`, `rings` and `chances`. */
export function drawTableTop(latest, found) {
  // A cone that has been dragged too wide stays in sight, so that it can be dragged back.
  const lastAllowed = order().spray && shot.shapes ? { ...shot.shapes, stale: true } : null;
  [board, shot] = [latest, { ...found, shapes: found.shapes ?? lastAllowed }];
  tableTop.hidden = !board.map?.figures.length;
  if (tableTop.hidden) return;
  addWall.hidden = !board.map.pieces.includes("walls");
  const names = board.units.map(({ name }) => name).filter((name) => !placeOf(board, name));
  refill(absent, names, () => names.map((name) => button(`Place ${name}`, () => place(name, map.roomInSight()))));
  if (order().spray && !spraying) {
    map.refit();
    map.element.scrollIntoView(); // On a phone the sheet leaves just room for the map above it.
  }
  spraying = Boolean(order().spray);
  redraw();
}

/** The map draws a cone's handles from a firer, so a unit that sprays is drawn as one. */
function scene() {
  if (dragged) return dragged.scene;
  if (dropped?.board === board) return dropped.scene;
  const { shooter, spray } = order();
  const { figures, walls } = board.map;
  const at = spray && placeOf(board, shooter);
  return at ? { at, spray, walls, figures: figures.filter(({ name }) => name !== shooter) } : { figures, walls };
}

function redraw() {
  const { unit, base } = board.map;
  const ringsAround = placeOf(board, order().shooter);
  const rings = ringsAround && shot.rings;
  removeWall.hidden = !selected;
  map.draw({ scene: scene(), unit, base, marks: marks(), shapes: shot.shapes ?? {}, rings, ringsAround, selected });
}

function marks() {
  const sides = [...new Set(board.units.map(({ side }) => side))];
  const chances = new Map(shot.chances);
  const mark = ({ name, side, out, acted }) => {
    const kinds = [`side-${sides.indexOf(side) % SIDE_COLOURS}`, out && "out", acted && "acted", name === order().shooter && "selected"];
    return [name, { kind: kinds.filter(Boolean).join(" "), tag: chances.get(name) ?? (out ? "out" : ""), told: side }];
  };
  return Object.fromEntries(board.units.map(mark));
}

function tap(key) {
  const { kind, index } = parts(key ?? "");
  selected = kind === "wall" ? `wall:${index}` : null;
  redraw();
  if (kind === "figure") tapUnit(board, scene().figures[index].name);
}

function move(moved, _, key) {
  if (key === "width") return changeOrder({ spray: moved.spray });
  if (key === "aim" || key === "cone") return changeOrder({ spray: moved.spray, bandAt: moved.spray.toward });
  dragged = { scene: moved, key };
  redraw();
}

async function drop() {
  if (!dragged) return;
  const { scene: moved, key } = dragged;
  dragged = null;
  if (JSON.stringify(moved) === JSON.stringify(scene())) return;
  dropped = { scene: moved, board };
  const { kind, index } = parts(key);
  const { name, at } = kind === "figure" ? moved.figures[index] : { name: order().shooter, at: moved.at };
  if (await (kind === "wall" ? setWalls(moved.walls) : place(name, at))) return;
  dropped = null;
  redraw();
}

const place = (unit, at) => act("set", { unit, values: { at } });

function setWalls(walls) {
  selected = null;
  return act("ground", { values: { walls: walls.length > 0 ? walls : "" } });
}
