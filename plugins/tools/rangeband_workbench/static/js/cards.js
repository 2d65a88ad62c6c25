// Cards: a roster's text, beside the sheet that it prints.

import { channel } from "./api.js";
import { byId, plural } from "./dom.js";
import { createEditor } from "./editor.js";
import { openFile, saveFile } from "./files.js";
import { replace } from "./notices.js";
import { rules, state, update } from "./state.js";

const editor = createEditor("roster", (roster) => update({ roster }));
const frame = byId("sheet");
let sample = "";
let sheet = "";

const text = () => state.roster ?? sample;
const print = () => frame.contentWindow.print();

const askCards = channel("cards", byId("cards-panel"), (answer) => {
  const mistakes = answer.mistakes ?? (answer.error ? [{ message: answer.error }] : []);
  const sound = !mistakes.length;
  editor.report(mistakes, sound && `${plural(answer.units, "unit")}, under ${answer.rules}.`);
  if (sound) sheet = answer.html;
  if (sound) showSheet();
  frame.classList.toggle("stale", !sound);
  byId("cards-stale").hidden = sound || !sheet;
  byId("print").disabled = byId("cards-save").disabled = !sound;
});

/** The frame is sandboxed, and its policy allows styles and nothing else. */
function showSheet() {
  const page = frame.contentDocument;
  if (sheet && page.URL.endsWith("sheet.html") && page.documentElement) page.documentElement.innerHTML = sheet;
}

frame.addEventListener("load", showSheet);
byId("print").addEventListener("click", print);
byId("cards-save").addEventListener("click", () => saveFile("cards.html", sheet, "text/html"));
byId("roster-reset").addEventListener("click", () => replace({ roster: null }, "The roster starts again."));
byId("roster-open").addEventListener("click", () => openFile((roster, name) => replace({ roster }, `Opened ${name}.`)));
byId("roster-save").addEventListener("click", () => saveFile("roster.toml", text()));
addEventListener("keydown", (event) => {
  if (state.view !== "cards" || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("print").click();
});

export function draw(form) {
  sample = form.roster;
  editor.draw(text());
  askCards({ ...rules(), text: text() });
}
