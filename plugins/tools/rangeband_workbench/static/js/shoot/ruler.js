// The range bands as a ruler, which can be dragged. Bands are drawn equally wide, or the near ones would vanish.

import { byId, fill, html } from "../dom.js";
import { setInput } from "../form.js";
import { notes } from "../notices.js";
import { state } from "../state.js";

const STEPS_IN_A_BAND = 10;
const slider = byId("ruler-slider");
let ruler = null;
let slidTo = null;

slider.addEventListener("input", () => {
  slidTo = `${distanceAt(slider.valueAsNumber / STEPS_IN_A_BAND)} ${ruler.unit}`;
  setInput("inputs", "distance", slidTo);
});

export function drawRuler(found) {
  // A half-typed distance has no ruler. The last one stays, so that the page does not jump.
  byId("ruler-panel").classList.toggle("stale", (slider.disabled = !found?.bands.length));
  if (slider.disabled) return;
  ruler = found;
  const { bands, distance, unit } = ruler;
  fill(byId("ruler-bands"), bands.map(band));
  byId("ruler-caption").textContent = distance === null ? ruler.weapon : `${ruler.weapon} at ${+distance.toFixed(3)} ${unit}`;
  fill(byId("ruler-notes"), notes(ruler.notes, ruler.stand_ins));
  Object.assign(slider, { max: bands.length * STEPS_IN_A_BAND, step: 1, ariaValueText: `${distance} ${unit}` });
  if (state.inputs?.distance !== slidTo) slidTo = null;
  if (slidTo === null) slider.value = placeOf(distance ?? 0) * STEPS_IN_A_BAND;
}

function band({ name, text, modifier, current }, index, bands) {
  const element = html(
    "div",
    { class: "band", "aria-current": current && "true" },
    html("strong", {}, name),
    html("span", { class: "modifier" }, modifier),
    html("span", { class: "limit" }, text),
  );
  element.style.setProperty("--far", (index + 1) / bands.length);
  return element;
}

const span = (index) => [ruler.bands[index - 1]?.limit ?? 0, ruler.bands[index].limit];

/** How many bands along a distance lies. Just past a limit, it is a step into the next band. */
function placeOf(distance) {
  const index = ruler.bands.findIndex(({ limit }) => distance <= limit);
  if (index < 0) return ruler.bands.length;
  const [from, to] = span(index);
  return index + Math.max((distance - from) / (to - from), distance > 0 ? 1 / STEPS_IN_A_BAND : 0);
}

/** A distance that is round for its band, and never past the band's limit. */
function distanceAt(place) {
  const index = Math.max(Math.ceil(place) - 1, 0);
  const [from, to] = span(index);
  const grain = Math.max(10 ** Math.floor(Math.log10((to - from) / STEPS_IN_A_BAND)), 0.001);
  const limit = Math.floor(to * 1000 + 1e-6) / 1000;
  const between = Math.round((from + (to - from) * (place - index)) / grain) * grain;
  return place - index === 1 ? limit : Math.min(+between.toFixed(3), limit);
}
