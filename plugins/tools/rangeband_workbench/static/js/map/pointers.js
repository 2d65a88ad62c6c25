// A map under the mouse and the fingers: one drags a piece or the table, and two pinch.

import { moved, snap } from "../scene/pieces.js";
import { uniqueId } from "../storage.js";

const SLACK = { mouse: 2, touch: 8 }; // Pixels that a pointer may stray in a click.

const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const midway = (places) => [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);

/** `map` has its owner's functions, the `camera`, `scene()`, `pieceAt(event, place)`, `focus(key)` and `redraw()`. */
export function followPointers(element, map) {
  const { camera } = map;
  const pointers = new Map();
  let drag = null;
  let grip = null;

  function placeOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left - element.clientLeft, clientY - top - element.clientTop];
  }

  /** The point of the table that stays between the pointers, and how far apart they began. */
  function takeGrip() {
    const places = [...pointers.values()];
    const spread = places.length > 1 ? apart(...places) : 0;
    grip = places.length > 0 ? { point: camera.toTable(midway(places)), spread, scale: camera.scale } : null;
  }

  function moveTable() {
    const places = [...pointers.values()];
    if (grip.spread > 0) camera.zoom((grip.scale * apart(...places)) / grip.spread / camera.scale);
    camera.hold(grip.point, midway(places));
    map.redraw();
  }

  function movePiece(place) {
    const by = [(place[0] - drag.from[0]) / camera.scale, (drag.from[1] - place[1]) / camera.scale];
    map.move(moved(drag.scene, drag.key, by.map(snap)), drag.gesture, drag.key);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    // The pieces are drawn afresh as they move, so it is the map that holds the pointer.
    element.setPointerCapture(event.pointerId);
    const from = placeOf(event);
    pointers.set(event.pointerId, from);
    takeGrip();
    if (pointers.size > 1) {
      // The first finger of a pinch may have landed on a piece, and nudged it.
      if (drag?.key && drag.begun) map.move(drag.scene, drag.gesture, drag.key);
      drag = null;
      return;
    }
    drag = { key: map.pieceAt(event, from), from, scene: map.scene(), gesture: uniqueId(), begun: false };
    map.select?.(drag.key);
    if (drag.key) map.focus(drag.key);
  });

  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const place = placeOf(event);
    pointers.set(event.pointerId, place);
    if (drag) drag.begun ||= apart(place, drag.from) > (SLACK[event.pointerType] ?? SLACK.touch);
    if (drag && !drag.begun) return;
    if (drag?.key) movePiece(place);
    else moveTable();
  });

  element.addEventListener("pointerup", () => {
    if (drag && !drag.begun) map.tap?.(drag.key);
  });

  element.addEventListener("lostpointercapture", (event) => {
    if (event.target !== element) return;
    pointers.delete(event.pointerId);
    drag = null;
    takeGrip();
  });

  // A trackpad's pinch arrives as the wheel with Ctrl.
  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const point = camera.toTable(placeOf(event));
    camera.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 25) / 100));
    camera.hold(point, placeOf(event));
    map.redraw();
  });
}
