// Moving pieces and the map itself, by pointer or by keyboard.

import { byId } from "../dom.js";
import { state, update } from "../state.js";
import { camera } from "./camera.js";
import { focusPiece } from "./map.js";
import { moved, snap } from "./pieces.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [STEP, STRIDE] = [0.25, 2];
const map = byId("map");

const keyOf = (event) => event.target.closest("[data-key]")?.dataset.key;

export function listen({ select, remove, redraw }) {
  let drag = null;

  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    // The pieces are drawn afresh as they move, so it is the map that holds the pointer.
    map.setPointerCapture(event.pointerId);
    const key = keyOf(event);
    drag = { key, from: [event.clientX, event.clientY], scene: state.scene, centre: camera.centre };
    select(key);
    if (key) focusPiece(key === "cone" ? "aim" : key);
  });

  map.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const by = [(event.clientX - drag.from[0]) / camera.scale, (drag.from[1] - event.clientY) / camera.scale];
    if (drag.key) return update({ scene: moved(drag.scene, drag.key, by.map(snap)) });
    camera.centre = drag.centre.map((length, axis) => length - by[axis]);
    redraw();
  });

  map.addEventListener("lostpointercapture", (event) => {
    if (event.target === map) drag = null;
  });

  map.addEventListener("keyup", (event) => event.key === "Tab" && select(keyOf(event)));

  map.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key && event.key in ARROWS) {
      event.preventDefault();
      update({ scene: moved(state.scene, key, ARROWS[event.key].map((sign) => sign * (event.shiftKey ? STRIDE : STEP))) });
    } else if (key && ["Delete", "Backspace"].includes(event.key)) remove(key);
    else if (key && event.key === "Enter") {
      select(key);
      byId("piece").querySelector("input")?.focus();
    }
  });
}
