// A table top that any view can show. It draws a scene, and tells its owner what the user does to it.

import { fill, html, svg } from "../dom.js";
import { everyPoint, moved, snap } from "../scene/pieces.js";
import { Camera } from "./camera.js";
import { discsOf, drawing } from "./drawing.js";
import { followPointers } from "./pointers.js";

const REACH = { mouse: 10, touch: 22 }; // Pixels beyond a piece's edge within which it is caught.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STEP = 0.25;
const STRIDE = 2;
const ZOOM = 1.4;
const PLACES_TRIED = 7; // Across and down, when looking for room.

/**
 * The owner's functions, of which only `move` is needed, take a piece's key as scene/pieces.js has them, or none for the bare table:
 * `select(key)` on a press, `tap(key)` on one that did not drag, `enter(key)`, `remove(key)`,
 * and `move(scene, gesture, key)`. All the moves of one drag share a gesture, and a key's has none.
 *
 * `draw` takes `{scene, unit, base, rings, ringsAround, shapes, marks, selected}`, of which the first two are needed.
 * `marks` gives a figure, by its name, a CSS `kind`, a `tag` beside the name, and what a screen reader is `told`.
 */
export function createMap(owner) {
  const camera = new Camera();
  const table = svg("svg", { class: "table-top", role: "group", "aria-label": "Map of the scene" });
  let picture = null;
  let fittedWidth = 0;

  function redraw() {
    if (!picture || !table.clientWidth) return;
    camera.size = [table.clientWidth, table.clientHeight];
    if (fittedWidth !== table.clientWidth) camera.fit(everyPoint(picture.scene));
    fittedWidth = table.clientWidth;
    const focused = table.contains(document.activeElement) && document.activeElement.dataset.key;
    fill(table, drawing(camera, picture));
    if (focused) focus(focused);
  }

  function focus(key) {
    table.querySelector(`.piece[data-key="${key === "cone" ? "aim" : key}"]`)?.focus({ preventScroll: true });
  }

  /** The nearest round piece in reach, or else the wall or cone that is under the pointer. */
  function pieceAt(event, [x, y]) {
    if (!picture) return null;
    const reach = REACH[event.pointerType] ?? REACH.touch;
    const measured = discsOf(camera, picture).map(({ key, at, radius }) => {
      const [across, down] = camera.toScreen(at);
      return { key, radius, distance: Math.hypot(across - x, down - y) };
    });
    const near = measured.filter(({ distance, radius }) => distance <= radius + reach).reverse();
    near.sort((one, other) => one.distance - other.distance);
    return near[0]?.key ?? keyOf(event);
  }

  /** The place in sight that is furthest from every piece. */
  function roomInSight() {
    const places = [];
    for (let across = 1; across <= PLACES_TRIED; across++) {
      for (let down = 1; down < PLACES_TRIED; down++) {
        const place = [across, down].map((step, axis) => (camera.size[axis] * step) / (PLACES_TRIED + 1));
        places.push(camera.toTable(place).map(snap));
      }
    }
    const taken = everyPoint(picture.scene);
    const room = ([x, y]) => Math.min(...taken.map((point) => Math.hypot(point[0] - x, point[1] - y)));
    return places.reduce((best, place) => (room(place) > room(best) ? place : best));
  }

  function onKey(event) {
    const key = keyOf(event);
    if (!key) return;
    if (event.key in ARROWS) {
      event.preventDefault();
      const by = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? STRIDE : STEP));
      owner.move(moved(picture.scene, key, by), null, key);
    } else if (event.key === "Delete" || event.key === "Backspace") owner.remove?.(key);
    else if (event.key === "Enter") (owner.enter ?? owner.tap)?.(key);
  }

  function fit() {
    const corners = (picture.shapes?.areas ?? []).flatMap(({ points }) => points);
    camera.fit([...everyPoint(picture.scene), ...corners]);
  }

  function button(label, text, act) {
    const onclick = () => {
      if (picture) act();
      redraw();
    };
    return html("button", { class: text.length === 1 && "icon", "aria-label": label, onclick }, text);
  }

  followPointers(table, { ...owner, camera, redraw, pieceAt, scene: () => picture?.scene, focus });
  table.addEventListener("keydown", onKey);
  table.addEventListener("keyup", (event) => event.key === "Tab" && owner.select?.(keyOf(event)));
  new ResizeObserver(redraw).observe(table);
  const zoom = html(
    "div",
    { class: "zoom buttons" },
    button("Zoom in", "+", () => camera.zoom(ZOOM)),
    button("Zoom out", "−", () => camera.zoom(1 / ZOOM)),
    button("Fit", "Fit", fit),
  );

  return {
    element: html("div", { class: "map" }, table, zoom),
    focus,
    roomInSight,

    /** The next drawing shows the whole scene. */
    refit() {
      fittedWidth = 0;
    },

    draw(next) {
      picture = next;
      redraw();
    },
  };
}

const keyOf = (event) => event.target.closest("[data-key]")?.dataset.key;
