// Asking the server, so that the newest question always has the last word.

import { byId } from "./dom.js";

const PATIENCE = 150; // Milliseconds that a newer question waits for the one before it.
const UNREACHABLE = "The workbench is not answering. Start rangeband serve again, and reload: your edits are kept.";

/** The answer, or `{error}`. */
export async function ask(name, question, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  try {
    const answer = await (await fetch(`/api/${name}`, { signal, ...(question && request) })).json();
    byId("trouble").hidden = true;
    return answer;
  } catch {
    if (!signal?.aborted) Object.assign(byId("trouble"), { hidden: false, textContent: UNREACHABLE });
    return { error: "There was no answer.", lost: true };
  }
}

/**
 * A function that keeps `show` up to date with the last question given to it, and marks `panel` busy meanwhile.
 * One request is open at a time. A slow one is dropped for a newer, and its answer is never shown.
 */
export function channel(name, panel, show) {
  let wanted = null;
  let open = null;

  async function send() {
    open?.controller.abort();
    const mine = (open = { text: wanted, controller: new AbortController(), slow: false });
    const timer = setTimeout(() => {
      mine.slow = true;
      if (open === mine && wanted !== mine.text) send();
    }, PATIENCE);
    const question = JSON.parse(mine.text);
    const answer = await ask(name, question, mine.controller.signal);
    clearTimeout(timer);
    if (open !== mine) return;
    open = null;
    const latest = wanted === mine.text;
    if (!latest) send();
    else panel.setAttribute("aria-busy", "false");
    if (latest && answer.lost) wanted = null;
    show(answer, question, latest);
  }

  return (question) => {
    const text = JSON.stringify(question);
    if (text === wanted) return;
    wanted = text;
    panel.setAttribute("aria-busy", "true");
    if (!open || open.slow) send();
  };
}
