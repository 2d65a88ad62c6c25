// The odds: the chance to hit, each measure's spread, and each target's share.

import { byId, fill, html, table } from "../dom.js";
import { estimateFrom, failed, tooLarge } from "../notices.js";
import { histogram } from "./histogram.js";

export function drawOdds(answer) {
  const shown = !failed(answer) && !answer.too_large;
  const kind = answer.samples ? estimateFrom(answer.samples) : "Exact";
  Object.assign(byId("odds-kind"), { hidden: !shown, textContent: kind, className: answer.samples ? "tag warn" : "tag" });
  drawEvent(answer.event);
  if (shown) {
    fill(byId("odds"), odds(answer));
    fill(byId("glance"), answer.headline, html("strong", {}, `${answer.samples ? "about " : ""}${answer.hit.text}`));
  } else {
    const reason = answer.refused?.reason ?? answer.error;
    fill(byId("odds"), reason ? html("p", { class: "muted" }, reason) : tooLarge(answer));
    fill(byId("glance"), html("span", {}, reason ?? "Too large for exact odds."));
  }
}

function odds({ headline, hit, measures, targets, samples }) {
  const fixed = measures.filter(({ bars }) => bars.length === 1);
  // One attack's hits are the headline over again.
  const spread = measures.filter(({ name, bars }) => bars.length > 1 && !(name === "hits" && bars.at(-1).last === 1));
  const always = fixed.map(({ label, bars }) => `${label} ${bars[0].first}`).join(", ");
  return [
    html("p", { class: "headline", role: "status" }, html("strong", { id: "hit" }, hit.text), html("span", {}, headline, html("small", {}, hit.detail))),
    meter(hit),
    html("div", { class: "histograms" }, spread.map(histogram)),
    targets.length > 0 && targetTable(targets),
    always && html("p", { class: "notes" }, `${samples ? "In every roll" : "Always"}: ${always}.`),
  ];
}

export function meter({ value }) {
  const bar = html("span");
  bar.style.width = `${value * 100}%`;
  return html("span", { class: "meter" }, bar);
}

export function targetTable(targets) {
  const heads = ["Target", "Attacks", "Any hit", ...targets[0].means.map(({ label }) => label)];
  const row = ({ name, attacks, hit, means }) => [name, `${attacks}`, html("strong", { title: hit.detail }, hit.text), ...means.map(({ text }) => text)];
  const rows = table(heads, targets.map(row));
  rows.createCaption().textContent = "After Any hit, each number is a mean.";
  return html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Odds for each target" }, rows);
}

function drawEvent(event) {
  byId("event").ariaInvalid = event?.error ? "true" : null;
  byId("event-chance").className = event?.error ? "bad" : "";
  fill(byId("event-chance"), event && (event.error ?? [html("strong", {}, event.text), html("small", {}, event.detail)]));
}
