// Asking the server, so that the newest question always has the last word.

import { byId, html } from "./dom.js";
import { send as transport } from "./transport.js";

const PATIENCE = 150; // Milliseconds that a newer question waits for the one before it.

/** The answer, or `{error}`. */
export async function ask(name, question = {}, signal = undefined) {
  try {
    const answer = await transport(name, question, signal);
    byId("trouble").hidden = true;
    if (answer.plugin_fault) console.error(answer.error);
    return answer;
  } catch (error) {
    if (!signal?.aborted) Object.assign(byId("trouble"), { hidden: false, textContent: error.message });
    return { error: "There was no answer.", lost: true };
  }
}

/**
 * A function that keeps `show` up to date with the last question given to it, and marks `panel` busy meanwhile.
 * One request is open at a time. A slow one is dropped for a newer, and its answer is never shown.
 * The panel's header gets a button that stops a slow one.
 */
export function channel(name, panel, show) {
  let wanted = null;
  let open = null;
  const again = html("button", { class: "again", hidden: true, onclick: send }, "Try again");
  panel.querySelector(":scope > header h2")?.after(html("button", { class: "stop", onclick: stop }, "Stop"), again);

  function rest() {
    panel.setAttribute("aria-busy", "false");
    panel.classList.remove("slow");
  }

  function stop() {
    if (!open) return;
    open.controller.abort();
    open = null;
    again.hidden = false;
    rest();
    show({ error: "Stopped." }, JSON.parse(wanted), true);
  }

  async function send() {
    again.hidden = true;
    panel.setAttribute("aria-busy", "true");
    open?.controller.abort();
    const mine = (open = { text: wanted, controller: new AbortController(), slow: false });
    const timer = setTimeout(() => {
      mine.slow = true;
      if (open === mine) panel.classList.add("slow");
      if (open === mine && wanted !== mine.text) send();
    }, PATIENCE);
    const question = JSON.parse(mine.text);
    const answer = await ask(name, question, mine.controller.signal);
    clearTimeout(timer);
    if (open !== mine) return;
    open = null;
    const latest = wanted === mine.text;
    if (!latest) send();
    else rest();
    if (latest && answer.lost) wanted = null;
    show(answer, question, latest);
  }

  return (question) => {
    const text = JSON.stringify(question);
    if (text === wanted) return;
    wanted = text;
    if (!open || open.slow) send();
  };
}
