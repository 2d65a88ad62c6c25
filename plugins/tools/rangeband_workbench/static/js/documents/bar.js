// The controls over a document: which one is open, undo and redo, and the File menu.

import { html, option, setValue } from "../dom.js";
import { fileName, openFile, saveFile, stem } from "../files.js";
import { LONGEST_NAME } from "../link.js";
import { toast } from "../notices.js";
import { button, optionGroup, refill } from "../parts.js";
import { state } from "../state.js";
import { DAYS_KEPT, freeName } from "./store.js";

/**
 * Gives `{element, draw}`. Each of `own` replaces what a menu item does, or with `null` leaves it out:
 * `create()`, `open(text, name)`, `download()`, `restart()`. `own.more` adds items, by their labels.
 * A view with `own.undoElsewhere` has its own buttons for undo and redo.
 */
export function createDocumentBar(kind, own = {}) {
  const actions = {
    create: () => kind.add(kind.starter),
    open: (text, name) => kind.add(text, name),
    download: () => saveFile(fileName(kind), kind.text),
    restart: () => kind.edit(kind.starter),
    ...own,
  };
  const picker = html("select", { "aria-label": `Open ${kind.noun}`, onchange: () => kind.open(picker.value) });
  const undo = html("button", { title: "Ctrl+Z", onclick: () => kind.undo() }, "Undo");
  const redo = html("button", { title: "Ctrl+Shift+Z", onclick: () => kind.redo() }, "Redo");
  const items = {
    New: actions.create,
    ...own.more,
    "Open…": actions.open && (() => openFile((text, file) => actions.open(text, stem(file)))),
    Download: actions.download,
    Rename: () => rename(kind),
    "Make a copy": () => kind.add(kind.text, kind.current?.name),
    "Start again": actions.restart,
    Delete: () => remove(kind),
  };
  const element = html("div", { class: "document-bar" }, picker, !own.undoElsewhere && [undo, redo], menu("File", items));

  function draw() {
    const { current, listed } = kind;
    const listing = [Boolean(current), listed.map((doc) => [doc.id, doc.name, doc.deleted]).sort()];
    refill(picker, listing, () => [!current && option("", kind.title), choices(listed)]);
    setValue(picker, current?.id ?? "");
    undo.disabled = !current?.past.length;
    redo.disabled = !current?.future.length;
  }

  return { element, draw };
}

function choices(listed) {
  const sorted = listed.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const kept = sorted.filter((doc) => !doc.deleted);
  const ours = kept.filter((doc) => doc.game === state.ruleset);
  const strays = kept.filter((doc) => doc.game !== state.ruleset);
  const deleted = sorted.filter((doc) => doc.deleted);
  const choice = (doc) => option(doc.id, doc.name);
  return [ours.map(choice), optionGroup("For rules not on offer", strays.map(choice)), optionGroup("Deleted: choose to restore", deleted.map(choice))];
}

function remove(kind) {
  const { current } = kind;
  if (!current) return;
  kind.set({ deleted: true });
  toast(`Deleted ${current.name}. The list keeps it for ${DAYS_KEPT} days.`, { Restore: () => kind.open(current.id) });
}

function rename(kind) {
  const typed = prompt(`Name of the ${kind.noun}`, kind.current?.name ?? kind.title)?.trim().slice(0, LONGEST_NAME);
  if (!typed || typed === kind.current?.name) return;
  kind.toEdit();
  kind.set({ name: freeName(kind.name, state.ruleset, typed) });
}

/** A button that drops down `items`: functions by their labels. */
export function menu(label, items) {
  const item = ([text, act]) => act && button(text, () => act());
  const list = html("div", { class: "items" }, Object.entries(items).map(item));
  return html("details", { class: "menu" }, html("summary", {}, label), list);
}

function closeMenus(except) {
  for (const open of document.querySelectorAll(".menu[open]")) {
    if (open !== except) open.open = false;
  }
}

addEventListener("click", ({ target }) => closeMenus(target.closest("summary")?.parentElement));
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
