// Ways to a house rule that need no TOML: ready-made rules, a spreadsheet's cells, and a game from the gallery.

import { ask } from "../api.js";
import { menu } from "../documents/bar.js";
import { byId, fill, html, option } from "../dom.js";
import { chooseRuleset } from "../header.js";
import { house } from "../house.js";
import { reasonOf, toast } from "../notices.js";
import { refill } from "../parts.js";
import { offered } from "../rulesets.js";
import { state } from "../state.js";

/** Gives a function that draws the menu for a form. `added()` hears that the rule has grown at its end. */
export function createAdding(added) {
  async function addRecipe(recipe) {
    const { ruleset, inputs } = state;
    const answer = await house.editBy((text) => ask("recipe", { ruleset, house: text, inputs, recipe }));
    if (answer.text === undefined) toast(reasonOf(answer));
    else added();
  }

  async function addCells() {
    const sheet = Object.fromEntries(["cells", "table", "unit", "skip"].map((name) => [name, byId(`paste-${name}`).value]));
    const answer = await house.editBy((text) => ask("paste", { house: text, ...sheet }));
    fill(byId("paste-problem"), answer.error);
    if (answer.error) return;
    byId("paste").close();
    added();
  }

  byId("paste-add").addEventListener("click", addCells);
  byId("paste-cancel").addEventListener("click", () => byId("paste").close());
  byId("gallery-cancel").addEventListener("click", () => byId("gallery").close());
  byId("house").addEventListener("paste", (event) => {
    const cells = event.clipboardData.getData("text/plain");
    if (!isSpreadsheet(cells)) return;
    event.preventDefault();
    offerPaste(cells);
  });

  return (form) => {
    const items = Object.fromEntries(form.recipes.map((recipe) => [recipe, () => addRecipe(recipe)]));
    const paste = form.tables.length > 0 && (() => offerPaste(""));
    refill(byId("house-add"), [form.recipes, form.tables], () => menu("Add", { ...items, "A table from a spreadsheet…": paste }));
    refill(byId("paste-table"), form.tables, (names) => names.map((name) => option(name)));
    refill(byId("paste-unit"), form.units, (names) => names.map((name) => option(name)));
  };
}

/** Headings with tabs between them, over at least one row. TOML that is indented with tabs has none such. */
function isSpreadsheet(text) {
  const [headings, ...rows] = text.trim().split("\n");
  return rows.length > 0 && /^[^=#[]+\t[^=#]*$/.test(headings);
}

function offerPaste(cells) {
  byId("paste-cells").value = cells;
  fill(byId("paste-problem"));
  byId("paste").showModal();
}

export function offerGallery() {
  const game = ({ name, title }) => html("button", { onclick: () => startGame(name) }, title);
  fill(byId("gallery-games"), offered.rulesets.filter(({ gallery }) => gallery).map(game));
  if (!byId("gallery-games").hasChildNodes()) fill(byId("gallery-games"), "No gallery game is on offer here.");
  byId("gallery").showModal();
}

async function startGame(ruleset) {
  byId("gallery").close();
  const answer = await ask("gallery", { ruleset });
  if (answer.error) return toast(answer.error);
  chooseRuleset(ruleset);
  house.add(answer.text, "My game");
}
