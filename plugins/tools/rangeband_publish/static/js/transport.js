// The way to the answers in a published site: Python in a worker, so that no question can freeze the page.

/* global showLoadingFailure */

import { byId } from "./dom.js";

const GRACE = 1500; // Milliseconds that a dropped question may run on, before Python is started afresh without it.
const NO_WORKER = "Its worker did not start. Check the connection, and that the whole folder is on the host.";

const open = new Map(); // The questions that are still wanted, by number.
let asked = 0;
let worker = null;
let ready = false;
let running = null; // The number of the question that Python is busy with.
let watchdog = null;

/** The reply to one question, which `signal` may drop. If no reply can come, it throws a message for the user. */
export function send(name, question, signal) {
  return new Promise((resolve, reject) => {
    const id = ++asked;
    open.set(id, { message: { id, name, question: JSON.stringify(question) }, resolve, reject });
    if (ready) worker.postMessage(open.get(id).message);
    signal?.addEventListener("abort", () => drop(id, signal.reason));
  });
}

function take(id) {
  const question = open.get(id);
  open.delete(id);
  return question;
}

function drop(id, reason) {
  if (!open.has(id)) return;
  take(id).reject(reason);
  if (ready) worker.postMessage({ drop: id });
  if (id === running) watch(id);
}

/** A question stops only between hooks, and only in a browser that can suspend Python. Ending the worker always does. */
function watch(id) {
  running = id;
  clearTimeout(watchdog);
  if (id && !open.has(id)) watchdog = setTimeout(start, GRACE);
}

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

const RECEIVERS = {
  downloaded: keepOffline,
  failed: ({ reason }) => showLoadingFailure(reason),
  running: ({ id }) => watch(id),

  /** `done` and `total` are bytes, while there are any left to fetch. */
  progress({ stage, done, total }) {
    byId("loading-stage").textContent = total ? `${stage}: ${megabytes(done)} of ${megabytes(total)} MB` : `${stage}…`;
    if (total) byId("loading-bar").value = done / total;
    else byId("loading-bar").removeAttribute("value");
  },

  ready() {
    ready = true;
    for (const { message } of open.values()) worker.postMessage(message);
  },

  reply({ id, name, text }) {
    watch(null);
    if (name !== "rulesets") byId("loading").hidden = true; // The first game is loaded only when its form is asked for.
    take(id)?.resolve(JSON.parse(text));
  },

  crashed({ id, reason }) {
    console.error(reason);
    byId("loading").hidden = true;
    take(id)?.reject(new Error(`Python could not answer that. Your edits are kept. It said: ${reason}`));
    start();
  },
};

function start() {
  worker?.terminate();
  ready = false;
  watch(null);
  const mine = (worker = new Worker(new URL("site/worker.js", import.meta.url), { type: "module" }));
  mine.onmessage = ({ data }) => mine === worker && RECEIVERS[data.kind](data);
  mine.onerror = (event) => {
    event.preventDefault();
    showLoadingFailure(event.message ?? NO_WORKER);
  };
}

/** A site over plain HTTP, or in a browser that forbids storage, still works while it is online. */
async function keepOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch (error) {
    console.warn(`This site will not work offline: ${error.message}`);
  }
}

start();
