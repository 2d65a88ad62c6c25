// The rules as they stand. A click on a value writes the line that changes it, and typing then changes that line.

import { ask, channel } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { house } from "../house.js";
import { toast } from "../notices.js";
import { state } from "../state.js";
import { uniqueId } from "../storage.js";

const OPPOSITE = { yes: "no", no: "yes" };

/** Gives a function that draws the panel. `written(line)` hears of each line that is written. */
export function createStock(written) {
  const list = byId("stock");
  let table = "";
  let latest = null;

  const askStock = channel("stock", byId("stock-panel"), (answer) => {
    if (answer.error) return; // The editor says what is wrong, and the last good list stays.
    latest = answer;
    show();
  });

  function draw() {
    askStock({ ruleset: state.ruleset, house: house.text, table, first: state.inputs.weapon ?? "", find: byId("stock-find").value });
  }

  function show() {
    if (list.querySelector("input")) return;
    const focused = byId("stock-panel").contains(document.activeElement) && document.activeElement.dataset.key;
    fill(byId("stock-tables"), latest.tables.map(tab));
    const more = latest.more > 0 && html("p", { class: "notes" }, `And ${latest.more} more. Find one by its name.`);
    const starred = latest.entries.some(({ values }) => values.some((value) => value.stand_in));
    fill(list, latest.entries.map(entry), more);
    byId("stock-key").hidden = !starred;
    const buttons = byId("stock-panel").querySelectorAll("[data-key]");
    if (focused) [...buttons].find((button) => button.dataset.key === focused)?.focus({ preventScroll: true });
  }

  function tab(name) {
    const onclick = () => {
      table = name;
      draw();
    };
    return html("button", { "data-key": name, "aria-pressed": `${name === latest.table}`, onclick }, name.replaceAll("_", " "));
  }

  function entry({ name, values }) {
    return html("div", { class: "entry" }, name && html("h3", {}, name), values.map(valueButton));
  }

  function valueButton(value) {
    const attributes = { "data-key": value.keys.join("."), class: value.own && "own", onclick: () => change(button, value) };
    const mark = value.stand_in && "*";
    const button = html("button", attributes, html("small", {}, value.label), " ", value.typed || "—", mark);
    return button;
  }

  function change(button, value) {
    const gesture = uniqueId();
    if (value.kind === "flag") return write(value, OPPOSITE[value.typed], gesture);
    const input = html("input", { value: value.typed, autocapitalize: "off", spellcheck: "false" });
    const field = html("label", { class: "changing" }, html("small", {}, value.label), input);
    input.addEventListener("input", () => write(value, input.value, gesture));
    input.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && input.blur());
    // The list is left alone here, or a click on the next value would land on a button that has gone.
    input.addEventListener("blur", () => field.replaceWith(valueButton({ ...value, typed: input.value, own: true, stand_in: false })), { once: true });
    button.replaceWith(field);
    input.focus();
    input.select();
    write(value, value.typed, gesture);
  }

  async function write({ keys, kind }, typed, gesture) {
    const answer = await house.editBy((text) => ask("set-value", { house: text, keys, kind, typed }), gesture);
    if (answer.error) toast(answer.error);
    else written(answer.line);
  }

  byId("stock-find").addEventListener("input", draw);
  return draw;
}
