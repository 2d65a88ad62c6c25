// The shot that is being made: `{shooter, target, also, inputs, spray, distance, unit, dice}`, or `{shooter, aiming}`.
// A spray's band is the one that holds the point `bandAt`, until the referee chooses another.
//
// It is stored beside its game, so that half a burst's dice outlast a reload, and every tab shows the same shot.

import { toast } from "../notices.js";
import { sprayOver } from "../scene/pieces.js";
import { update } from "../state.js";
import { inBrowser } from "../storage.js";
import { act, games } from "./game.js";

const orders = new Map();
const keyOfOrder = () => `order:${games.current?.id}`;

export function order() {
  if (!orders.has(keyOfOrder())) orders.set(keyOfOrder(), inBrowser.get(keyOfOrder()) ?? {});
  return orders.get(keyOfOrder());
}

export function setOrder(next = {}) {
  orders.set(keyOfOrder(), next);
  if (next.shooter) inBrowser.set(keyOfOrder(), next);
  else inBrowser.remove(keyOfOrder());
  update({});
}

export const changeOrder = (change) => setOrder({ ...order(), ...change });

addEventListener("storage", ({ key }) => {
  if (!key?.endsWith(keyOfOrder())) return;
  orders.clear();
  update({});
});

export const isReady = () => Boolean(order().target || order().spray);

export const unitNamed = (board, name) => board.units.find((unit) => unit.name === name);

export const placeOf = (board, name) => board.map?.figures.find((figure) => figure.name === name)?.at;

/** Where every unit is of one side, any other will do. */
export function enemiesOf(board, { name, side }) {
  const enemies = board.units.filter((unit) => unit.side !== side);
  return enemies.length > 0 ? enemies : board.units.filter((unit) => unit.name !== name);
}

/** The distance last given between two units. */
export function distanceBetween(board, ...pair) {
  return board.distances.find(([one, other]) => pair.includes(one) && pair.includes(other))?.[2];
}

/** A bare number takes the unit that is chosen beside it. */
export function typedDistance() {
  const { unit } = order();
  const distance = order().distance ?? "";
  return /[\d.]\s*$/.test(distance) ? `${distance.trim()} ${unit}` : distance.trim() || undefined;
}

/** The order as `attack --encounter` takes it. */
export function inputsOfOrder() {
  const { shooter, target, also = [], inputs, spray } = order();
  const given = { shooter, ...inputs };
  if (given.weapons) delete given.weapon;
  if (spray) return { ...given, spray };
  return { ...given, target: also.length > 0 ? [target, ...also] : target, distance: typedDistance() };
}

/** The first tap chooses the shooter, and the second its target. A tap on a friend chooses again. */
export function tapUnit(board, name) {
  const { target, aiming } = order();
  const [shooter, unit] = [unitNamed(board, order().shooter), unitNamed(board, name)];
  if (unit === shooter) return setOrder();
  if (shooter && enemiesOf(board, shooter).includes(unit)) {
    if (aiming) return aim(shooter.name, name);
    return name === target || setOrder(shotAt(board, shooter, name));
  }
  if (unit.fires) setOrder({ shooter: name });
  else toast(unit.out ? `${name} is out, and cannot act.` : `${name} has nothing to fire.`);
}

export async function aim(unit, target, distance = undefined) {
  const aimed = await act("aim", { unit, target, distance });
  if (aimed && order().shooter === unit) setOrder();
}

/** A shooter fires as it last did. What was said of the target holds only for the same one. */
function shotAt(board, shooter, target) {
  const { last } = shooter;
  const { same, distance } = last?.targets[0] === target ? last : {};
  const shot = { ...newShot(shooter, { ...last?.own, ...same }), target, distance };
  return { ...shot, ...(last?.spray && sprayAt(board, shooter.name, target, last.spray.width)) };
}

/** A cone over one unit, if both are on the map. */
export function sprayAt(board, shooter, target, width) {
  const [from, to] = [placeOf(board, shooter), placeOf(board, target)];
  return from && to && { spray: sprayOver(from, to, width), bandAt: to };
}

/** The last shot once more, at the same targets or over the same ground. */
export function again(shooter) {
  const { own, same, targets: [target, ...also], distance, spray } = shooter.last;
  setOrder({ ...newShot(shooter, { ...own, ...same }), target, also, distance, spray });
}

function newShot({ name, weapons }, inputs) {
  const hasChoice = new Set(weapons.map(({ kind }) => kind)).size > 1;
  const loaded = weapons.find(({ left }) => left !== 0) ?? weapons[0];
  return { shooter: name, inputs: hasChoice ? { weapon: loaded.kind, ...inputs } : inputs, dice: "" };
}
