// The range bands as a ruler, which can be dragged. Bands are drawn equally wide, or the near ones would vanish.

import { byId, fill, html } from "../dom.js";
import { setInput } from "../form.js";
import { refill } from "../parts.js";
import { renderReport } from "../report/report.js";
import { followSideways } from "../sideways.js";
import { state } from "../state.js";

const STEPS_IN_A_BAND = 10;
const OPEN_BAND = 100;
const slider = byId("ruler-slider");
let ruler = null;
let slidTo = null;

slider.addEventListener("input", slide);
followSideways(slider.parentElement, (share) => {
  if (slider.disabled) return;
  slider.value = Math.round(share * slider.max);
  slider.focus({ preventScroll: true });
  slide();
});

function slide() {
  slidTo = `${distanceAt(slider.valueAsNumber / STEPS_IN_A_BAND)} ${ruler.unit}`;
  setInput("distance", slidTo);
}

export function drawRuler(found) {
  slider.disabled = !found?.bands.length;
  if (slider.disabled) return clearRuler();
  ruler = found;
  const { bands, distance, unit } = ruler;
  refill(byId("ruler-bands"), bands, () => bands.map(band));
  byId("ruler-caption").textContent = distance === null ? ruler.weapon : `${ruler.weapon} at ${+distance.toFixed(3)} ${unit}`;
  refill(byId("ruler-notes"), ruler.notes, renderReport);
  Object.assign(slider, { max: bands.length * STEPS_IN_A_BAND, step: 1, ariaValueText: `${distance} ${unit}` });
  if (state.inputs?.distance !== slidTo) slidTo = null;
  if (slidTo === null) slider.value = placeOf(distance ?? 0) * STEPS_IN_A_BAND;
}

function clearRuler() {
  refill(byId("ruler-bands"), null, () => html("p", { class: "muted" }, "This shot has no range bands to show."));
  fill(byId("ruler-caption"));
  refill(byId("ruler-notes"), null, () => []);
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

/** A last band with no limit is given as much room again as all the others. */
function span(index) {
  const from = ruler.bands[index - 1]?.limit ?? 0;
  return [from, ruler.bands[index].limit ?? (2 * from || OPEN_BAND)];
}

/** How many bands along a distance lies. Just past a limit, it is a step into the next band. */
function placeOf(distance) {
  const index = ruler.bands.findIndex(({ limit }) => limit === null || distance <= limit);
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
