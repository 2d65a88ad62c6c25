// A textarea for TOML, over a backdrop that numbers, colours and marks its lines.

import { stepBetween } from "./documents/steps.js";
import { byId, fill, html, plural } from "./dom.js";
import { switched } from "./on-off.js";

const TOKENS = /("(?:[^"\\]|\\.)*"|'[^']*'|#.*)/;

/** Edits the open document of a `kind`. `status` shows whether the text is sound. */
export function createEditor(id, kind) {
  const area = byId(id);
  const backdrop = area.previousElementSibling;
  const status = byId(`${id}-status`);
  let painted = [];
  let shown = null;
  Object.assign(area, { spellcheck: false, autocapitalize: "off" });
  area.addEventListener("input", ({ inputType }) => {
    const typed = area.selectionStart > 0 && ["insertText", "deleteContentBackward", "insertCompositionText"].includes(inputType);
    const small = Math.abs(area.value.length - kind.text.length) <= 2;
    kind.edit(area.value, typed && small ? kind.typing() : null);
  });
  // Undo from a menu, or by shaking a phone, is the document's too.
  area.addEventListener("beforeinput", (event) => {
    const act = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
    if (!act) return;
    event.preventDefault();
    kind[act]();
  });
  area.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    toggleComment();
  });

  /** Only the lines between the unchanged start and the unchanged end are painted again. */
  function paint(lines) {
    const { start, end, text: changed } = stepBetween(painted, lines);
    for (const stale of [...backdrop.children].slice(start, end)) stale.remove();
    const fresh = new DocumentFragment();
    for (const line of changed) fresh.append(coloured(line));
    backdrop.insertBefore(fresh, backdrop.children[start] ?? null);
    painted = lines;
  }

  function goTo(line) {
    const start = painted.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + (painted[line - 1]?.length ?? 0));
    backdrop.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  const remark = ({ line, message }) =>
    html("li", {}, line && html("button", { class: "link", onclick: () => goTo(line) }, `Line ${line}`), " ", message);

  function toggleComment() {
    const { value, selectionStart, selectionEnd } = area;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const toggled = switched(value.slice(start, end));
    area.value = value.slice(0, start) + toggled + value.slice(end);
    kind.edit(area.value);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + toggled.length);
  }

  return {
    toggleComment,

    /** A link to a line, and what there is to say of it. */
    remark,

    /** Brings a line into sight, without moving the page or the caret. */
    reveal(line) {
      const row = backdrop.children[line - 1] ?? backdrop.lastElementChild;
      const pane = area.parentElement;
      pane.scrollTop += row.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2;
    },

    draw() {
      if (shown !== (shown = kind.current?.id ?? kind.starter) && area.value !== kind.text) area.parentElement.scrollTop = 0;
      const text = kind.text.replace(/\r\n?/g, "\n");
      if (area.value !== text) {
        // After an undo, the caret is where the text changed.
        const step = stepBetween(area.value, text);
        area.value = text;
        if (document.activeElement === area) area.setSelectionRange(step.start + step.text.length, step.start + step.text.length);
      }
      paint(text.split("\n"));
    },

    report(mistakes, sound) {
      for (const marked of backdrop.querySelectorAll(".wrong")) marked.classList.remove("wrong");
      for (const { line } of mistakes) backdrop.children[line - 1]?.classList.add("wrong");
      area.ariaInvalid = mistakes.length ? "true" : null;
      status.className = `status ${mistakes.length ? "bad" : ""}`;
      if (!mistakes.length) fill(status, sound);
      else fill(status, html("strong", {}, plural(mistakes.length, "mistake")), html("ul", {}, mistakes.map(remark)));
    },
  };
}

function coloured(line) {
  const token = (text, index) => (index % 2 ? html("span", { class: text[0] === "#" ? "comment" : "string" }, text) : text);
  return html("div", { class: /^\s*\[/.test(line) && "heading" }, line.split(TOKENS).map(token));
}
