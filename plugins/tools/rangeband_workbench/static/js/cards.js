// Cards: a roster, as a form and as text, beside the sheet that it prints.

import { channel } from "./api.js";
import { createSheet } from "./cards/sheet.js";
import { createUnitsForm } from "./cards/units.js";
import { createDocumentBar } from "./documents/bar.js";
import { DocumentKind } from "./documents/kinds.js";
import { byId, html, plural } from "./dom.js";
import { createEditor } from "./editor.js";
import { saveFile } from "./files.js";
import { rules } from "./house.js";

export const rosters = new DocumentKind("roster", "roster");

const editor = createEditor("roster", rosters);
const bar = createDocumentBar(rosters);
const drawUnits = createUnitsForm(rosters);
const showSheet = createSheet(byId("sheet"));
let sheet = "";

const askCards = channel("cards", byId("cards-panel"), (answer, question, latest) => {
  const mistakes = answer.mistakes ?? (answer.error ? [{ message: answer.error }] : []);
  const sound = !mistakes.length;
  editor.report(mistakes, sound && html("span", { class: "good" }, `${plural(answer.units.length, "unit")}, under ${answer.rules}.`));
  if (latest) drawUnits(answer);
  if (sound && sheet !== answer.html) showSheet((sheet = answer.html));
  byId("sheet").classList.toggle("stale", !sound);
  byId("cards-stale").hidden = sound || !sheet;
  byId("print").disabled = byId("cards-save").disabled = !sound;
});

byId("roster-bar").append(bar.element);
byId("print").addEventListener("click", () => print());
byId("cards-save").addEventListener("click", () => saveFile("cards.html", sheet, "text/html"));

function draw(form) {
  rosters.starter = form.roster;
  bar.draw();
  editor.draw();
  askCards({ ...rules(), text: rosters.text });
}

export const cardsView = { name: "cards", title: "Cards", element: byId("cards"), kind: rosters, draw };
