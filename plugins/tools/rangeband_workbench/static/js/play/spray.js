// Fire in a cone, for a shooter who is on the map. The cone is dragged there, and its band follows its aim.

import { html } from "../dom.js";
import { createForm } from "../form.js";
import { changeOrder, order, placeOf } from "./order.js";
import { button } from "./parts.js";

const FIRST_WIDTH = 0.5;

let board = null;
let bands = [];

export const sprayButton = button("Spray", () => {
  const { spray, target } = order();
  changeOrder({ spray: spray ? undefined : { toward: placeOf(board, target), width: FIRST_WIDTH }, fitsBand: true });
});

export const sprayForm = html("div", { id: "play-spray" });

const form = createForm(sprayForm, (name, text) => {
  const { spray, fitsBand } = order();
  changeOrder({ spray: { ...spray, [name]: text || (name === "band" ? spray.band : "") }, fitsBand: fitsBand && name !== "band" });
});

/** `ruler` has the bands of the shooter's weapon, once they are known. */
export function drawSpray(found, ruler) {
  [board, bands] = [found, ruler?.bands ?? []];
  const { shooter, target, spray, fitsBand } = order();
  const canSpray = board.map?.pieces.includes("spray") && placeOf(board, shooter) && placeOf(board, target);
  sprayButton.hidden = !canSpray;
  sprayButton.ariaPressed = Boolean(spray);
  sprayForm.hidden = !spray;
  if (!spray) return;
  const band = fitsBand && bandThatReaches(placeOf(board, shooter), spray.toward);
  if (band && band !== spray.band) changeOrder({ spray: { ...spray, band } });
  const fields = [
    { name: "band", label: "Band", type: "choice", choices: bands.map(({ name }) => name), default: "" },
    { name: "width", label: "Width", type: "number", default: "" },
  ];
  form.draw(fields, { band: spray.band ?? "", width: `${spray.width}` });
}

function bandThatReaches(from, to) {
  const distance = from && Math.hypot(to[0] - from[0], to[1] - from[1]);
  return (bands.find(({ reach }) => distance <= reach) ?? bands.at(-1))?.name;
}
