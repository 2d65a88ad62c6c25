// The sides, and a card for each unit.

import { html } from "../dom.js";
import { button, refill } from "../parts.js";
import { act } from "./game.js";
import { again, aim, enemiesOf, order, setOrder, tapUnit, unitNamed } from "./order.js";
import { overrule } from "./overrule.js";

export const sides = html("div", { class: "sides" });

let board = null;

export function drawUnits(found) {
  board = found;
  refill(sides, board.units.map(({ name, side }) => ({ name, side })), layOut);
  const { shooter, target, also = [], spray } = order();
  for (const element of sides.querySelectorAll(".unit")) {
    const unit = unitNamed(board, element.dataset.name);
    refill(element, { ...unit, aims: board.aims && { at: usualTarget(unit) } }, card);
    const isTarget = !spray && [target, ...also].includes(unit.name);
    const kinds = { shooter: unit.name === shooter, target: isTarget, acted: unit.acted || unit.wait > 0, out: unit.out };
    for (const [kind, holds] of Object.entries(kinds)) element.classList.toggle(kind, holds);
    element.firstChild.ariaPressed = kinds.shooter || kinds.target;
  }
}

/** A unit with no side is its own, and needs no heading. */
function layOut(units) {
  const slot = ({ name }) => html("div", { class: "unit", "data-name": name });
  return [...Map.groupBy(units, ({ side }) => side)].map(([side, members]) => {
    const heading = (members.length > 1 || members[0].name !== side) && html("h3", {}, side);
    return html("section", { class: "side", "aria-label": side }, heading, members.map(slot));
  });
}

/** Whom a unit would aim at without being told, if that is plain. */
function usualTarget(unit) {
  const standing = enemiesOf(board, unit).filter(({ out }) => !out).map(({ name }) => name);
  const likely = [unit.aim?.target, unit.last?.targets[0], standing.length === 1 && standing[0]];
  return likely.find((name) => standing.includes(name));
}

function card(unit) {
  const { name, weapons, taken, conditions, words, last } = unit;
  const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);
  const line = (kind, ...parts) => html("span", { class: kind }, parts);
  const face = [
    html("strong", {}, name),
    weapons.map((weapon) => line("rounds", weapon.name, " ", rounds(weapon))),
    taken.length > 0 && line("taken", taken.join(", ")),
    words.length > 0 && line("muted", words.join(", ")),
    line(
      "tags",
      unit.out ? tag("out") : unit.acted && tag("acted"),
      conditions.map((label) => tag(label, "warn")),
      unit.aim && tag(`aim ${unit.aim.ticks} at ${unit.aim.target}`, "aim"),
      !unit.aim && !unit.out && last?.targets.length > 0 && html("small", {}, `target: ${last.targets.join(", ")}`),
    ),
  ];
  return [
    button(face, () => tapUnit(board, name), { class: "face" }),
    button("✎", () => overrule(name), { class: "overrule", "aria-label": `Overrule ${name}`, title: "Overrule" }),
    unit.fires && actions(unit),
  ];
}

function rounds({ left, full }) {
  return left !== null && html("b", { class: left === 0 && "bad" }, full === null ? `${left}` : `${left}/${full}`);
}

function actions(unit) {
  const { name, last, aims, weapons, words } = unit;
  const takeAim = () => (aims.at ? aim(name, aims.at) : setOrder({ shooter: name, aiming: true }));
  const reload = () => act("reload", { unit: name });
  // A game may mark a weapon as empty without counting its rounds.
  const canRunOut = weapons.some(({ left }) => left !== null) || (weapons.length > 0 && words.length > 0);
  return html(
    "div",
    { class: "actions" },
    button("Again", () => again(unit), { disabled: !last?.targets.length && !last?.spray }),
    aims && button(aims.at ? "Aim" : "Aim…", takeAim, { title: aims.at && `Aim at ${aims.at}` }),
    canRunOut && button("Reload", reload),
  );
}
