// A textarea for TOML, over a backdrop that numbers, colours and marks its lines.

import { byId, fill, html, plural, setValue } from "./dom.js";

const TOKENS = /("(?:[^"\\]|\\.)*"|'[^']*'|#.*)/;

/** `status` shows whether the text is sound. `set` hears of each edit. */
export function createEditor(id, set) {
  const area = byId(id);
  const backdrop = area.previousElementSibling;
  const status = byId(`${id}-status`);
  let painted = [];
  Object.assign(area, { spellcheck: false, autocapitalize: "off" });
  area.addEventListener("input", () => set(area.value));
  area.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    toggleComment();
  });

  /** Only the lines between the unchanged start and the unchanged end are painted again. */
  function paint(lines) {
    const shorter = Math.min(lines.length, painted.length);
    let [start, end] = [0, 0];
    while (start < shorter && lines[start] === painted[start]) start++;
    while (start + end < shorter && lines.at(-1 - end) === painted.at(-1 - end)) end++;
    for (const stale of [...backdrop.children].slice(start, painted.length - end)) stale.remove();
    const fresh = new DocumentFragment();
    for (const line of lines.slice(start, lines.length - end)) fresh.append(coloured(line));
    backdrop.insertBefore(fresh, backdrop.children[start] ?? null);
    painted = lines;
  }

  function goTo(line) {
    const start = painted.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + (painted[line - 1]?.length ?? 0));
    backdrop.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  function toggleComment() {
    const { value, selectionStart, selectionEnd } = area;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end);
    const off = /^# /m.test(lines) && !/^[^#\n]/m.test(lines);
    const toggled = off ? lines.replace(/^# /gm, "") : lines.replace(/^(?!##|$)/gm, "# ");
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, end);
    document.execCommand("insertText", false, toggled); // The only edit that Ctrl+Z can undo.
    area.setSelectionRange(start, start + toggled.length);
  }

  return {
    toggleComment,

    draw(text) {
      setValue(area, text);
      paint(area.value.split("\n"));
    },

    report(mistakes, sound) {
      for (const marked of backdrop.querySelectorAll(".wrong")) marked.classList.remove("wrong");
      for (const { line } of mistakes) backdrop.children[line - 1]?.classList.add("wrong");
      area.ariaInvalid = mistakes.length ? "true" : null;
      status.className = `status ${mistakes.length ? "bad" : "good"}`;
      const item = ({ line, message }) =>
        html("li", {}, line && html("button", { class: "link", onclick: () => goTo(line) }, `Line ${line}`), " ", message);
      if (!mistakes.length) fill(status, sound);
      else fill(status, html("strong", {}, plural(mistakes.length, "mistake")), html("ul", {}, mistakes.map(item)));
    },
  };
}

function coloured(line) {
  const token = (text, index) => (index % 2 ? html("span", { class: text[0] === "#" ? "comment" : "string" }, text) : text);
  return html("div", { class: /^\s*\[/.test(line) && "heading" }, line.split(TOKENS).map(token));
}
