// The rules as they stand. A click on a value writes the line that changes it, and typing then changes that line.

import { ask } from "../api.js";
import { byId, html } from "../dom.js";
import { house } from "../house.js";
import { toast } from "../notices.js";
import { button, refill } from "../parts.js";
import { state, update } from "../state.js";
import { uniqueId } from "../storage.js";

const OPPOSITE = { yes: "no", no: "yes" };

/** Gives `{question(), show(stock)}`. `written(line)` hears of each line that is written. */
export function createStock(written) {
  const list = byId("stock");
  let table = "";
  let changes = 0; // A value that was clicked is drawn from the next answer, even if that is the same as the last.

  function show({ tables, table: chosen, entries, more }) {
    if (list.querySelector("input")) return;
    const tab = (name) => button(name.replaceAll("_", " "), () => choose(name), { "aria-pressed": `${name === chosen}` });
    const rest = more > 0 && html("p", { class: "notes" }, `And ${more} more. Find one by its name.`);
    refill(byId("stock-tables"), [tables, chosen], () => tables.map(tab));
    refill(list, [entries, more, changes], () => [entries.map(entry), rest]);
    byId("stock-key").hidden = !entries.some(({ values }) => values.some((value) => value.stand_in));
  }

  function choose(name) {
    table = name;
    update({});
  }

  function entry({ name, values }) {
    return html("div", { class: "entry" }, name && html("h3", {}, name), values.map(valueButton));
  }

  function valueButton(value) {
    const label = [html("small", {}, value.label), " ", value.typed || "—", value.stand_in && "*"];
    return button(label, ({ currentTarget }) => change(currentTarget, value), { class: value.own && "own" });
  }

  function change(clicked, value) {
    const gesture = uniqueId();
    if (value.kind === "bool") return write(value, OPPOSITE[value.typed], gesture);
    const input = html("input", { value: value.typed, autocapitalize: "off", spellcheck: "false" });
    const field = html("label", { class: "changing" }, html("small", {}, value.label), input);
    input.addEventListener("input", () => write(value, input.value, gesture));
    input.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && input.blur());
    // The list is left alone here, or a click on the next value would land on a button that has gone.
    input.addEventListener("blur", () => field.replaceWith(valueButton({ ...value, typed: input.value, own: true, stand_in: false })), { once: true });
    clicked.replaceWith(field);
    changes++;
    input.focus();
    input.select();
    write(value, value.typed, gesture);
  }

  async function write({ keys, kind }, typed, gesture) {
    const answer = await house.editBy((text) => ask("set-value", { ruleset: state.ruleset, house: text, keys, kind, typed }), gesture);
    if (answer.error) toast(answer.error);
    else written(answer.line);
  }

  byId("stock-find").addEventListener("input", () => update({}));
  return { show, question: () => ({ table, first: state.inputs.weapon ?? "", find: byId("stock-find").value }) };
}
