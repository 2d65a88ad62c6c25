// The worker: loads Python, and then answers the page's questions, which take turns where the browser allows.

import { download, DownloadError, forget } from "./downloads.js";
import { startPython } from "./python.js";

const IDLE = 1000; // Milliseconds after an answer, at which newly compiled modules are saved.

const tell = (kind, more) => postMessage({ kind, ...more });
const lastLine = (error) => String(error.message ?? error).trim().split("\n").at(-1);

/** A timer would do, but browsers make one that is set again and again wait 4 ms. */
function letMessagesIn() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

const wanted = new Set();
let idle = null;

async function answer(python, { id, name, question }) {
  /** Gives whether the question has been dropped. */
  async function pause() {
    tell("running", { id: null });
    await letMessagesIn();
    tell("running", { id });
    return !wanted.has(id);
  }

  wanted.add(id);
  try {
    if (await pause()) return tell("running", { id: null });
    tell("reply", { id, name, text: await python.reply(name, question, pause) });
  } catch (error) {
    tell("crashed", { id, reason: lastLine(error) });
  }
  wanted.delete(id);
  clearTimeout(idle);
  idle = setTimeout(python.save, IDLE);
}

try {
  const blobs = await download((done, total) => tell("progress", { stage: "Fetching Python", done, total }));
  tell("downloaded");
  const python = await startPython(blobs, (stage) => tell("progress", { stage }));
  onmessage = ({ data }) => (data.drop ? wanted.delete(data.drop) : answer(python, data));
  tell("ready");
} catch (error) {
  if (error instanceof DownloadError) {
    tell("failed", { reason: error.message });
  } else {
    await forget();
    tell("failed", { reason: `Python did not start: ${lastLine(error)}` });
  }
}
