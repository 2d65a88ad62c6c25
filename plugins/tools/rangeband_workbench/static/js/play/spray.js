// Fire in a cone, for a shooter who is on the map. The cone is dragged there, and its band follows its aim.

import { html } from "../dom.js";
import { createForm } from "../form.js";
import { button } from "../parts.js";
import { bandThatReaches } from "../scene/pieces.js";
import { changeOrder, order, placeOf, sprayAt } from "./order.js";

let board = null;
let bands = [];

export const sprayButton = button("Spray", () => {
  const { shooter, target, spray } = order();
  changeOrder(spray ? { spray: undefined } : sprayAt(board, shooter, target));
});

export const sprayForm = html("div", { id: "play-spray" });

const form = createForm(sprayForm, (name, text) => {
  const { spray } = order();
  if (name === "width") changeOrder({ spray: { ...spray, width: text } });
  else if (text) changeOrder({ spray: { ...spray, band: text }, bandAt: null });
});

/** `ruler` has the bands of the shooter's weapon, once they are known. */
export function drawSpray(found, ruler) {
  [board, bands] = [found, ruler?.bands ?? []];
  const { shooter, target, spray, bandAt } = order();
  const canSpray = board.map?.pieces.includes("spray") && placeOf(board, shooter) && placeOf(board, target);
  sprayButton.hidden = !canSpray;
  sprayButton.ariaPressed = Boolean(spray);
  sprayForm.hidden = !spray;
  if (!spray) return;
  const band = bandAt && canSpray && bandThatReaches(bands, placeOf(board, shooter), bandAt);
  if (band && band !== spray.band) changeOrder({ spray: { ...spray, band } });
  const fields = [
    { name: "band", label: "Band", type: "choice", choices: bands.map(({ name }) => name), default: "" },
    { name: "width", label: "Width", type: "number", default: "" },
  ];
  form.draw(fields, { band: spray.band ?? "", width: `${spray.width}` });
}
