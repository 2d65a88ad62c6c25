// Every document of this site: `{id, kind, game, name, text, past, future, changed, deleted}`.
//
// A change is a function from a document to the next. It is applied here at once, and again to the stored copy.
// So if two tabs edit together, each edit lands on top of the other, and Undo reaches both.

import { update } from "../state.js";
import { inBrowser, uniqueId } from "../storage.js";
import { DATABASE, erase, openDatabase, readAll, readOne, rewrite } from "./database.js";
import { edited } from "./steps.js";

export const DAYS_KEPT = 30; // How long a deleted document can be brought back.
const DAY = 24 * 60 * 60 * 1000;
const RESCUE = "rescue:";
const rescueKey = RESCUE + uniqueId();

const documents = new Map();
const writing = new Map(); // The latest write of each document, until it ends.
const unsaved = new Set(); // The documents whose latest write failed.
const otherTabs = new BroadcastChannel(DATABASE);

export const documentById = (id) => documents.get(id);

/** The latest changed comes first. */
export function documentsOf(kind) {
  const found = [...documents.values()].filter((doc) => doc.kind === kind);
  return found.sort((one, other) => other.changed - one.changed);
}

export const unsavedDocuments = () => [...unsaved].map(documentById);

/** Waits for the writes under way, and tells whether everything is now on disk. */
export async function allSaved() {
  await Promise.all(writing.values());
  return unsaved.size === 0;
}

export function addDocument({ kind, game, name, text }) {
  const doc = { id: uniqueId(), kind, game, name: freeName(kind, game, name), text, past: [], future: [] };
  documents.set(doc.id, doc);
  changeDocument(doc.id, (same) => ({ ...same }));
  return doc.id;
}

/** As `addDocument`, unless the same text is already here: a link that is opened twice adds one document. */
export function receiveDocument(brought) {
  const isSame = ({ game, text, deleted }) => game === brought.game && text === brought.text && !deleted;
  return documentsOf(brought.kind).find(isSame)?.id ?? addDocument(brought);
}

export function changeDocument(id, change) {
  const before = documents.get(id);
  const after = change(before);
  if (after === before) return;
  const changed = Date.now();
  documents.set(id, { ...after, changed });
  save(id, (stored) => {
    const next = stored && unsaved.has(id) ? caughtUp(stored, after) : change(stored ?? before);
    return { ...next, changed };
  });
  update({});
}

export function freeName(kind, game, wanted) {
  const taken = documentsOf(kind).filter((doc) => doc.game === game);
  const names = new Set(taken.map((doc) => doc.name));
  let name = wanted;
  for (let number = 2; names.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

export async function loadDocuments() {
  try {
    await openDatabase();
    for (const doc of await readAll()) {
      if (doc.deleted && Date.now() - doc.changed > DAYS_KEPT * DAY) await erase(doc.id);
      else documents.set(doc.id, doc);
    }
  } catch {
    return; // Every write will fail too, and the page says so then.
  }
  otherTabs.onmessage = async ({ data: id }) => adopt(await readOne(id));
  for (const key of inBrowser.keys(RESCUE)) {
    inBrowser.get(key)?.forEach(recover);
    if (await allSaved()) inBrowser.remove(key);
  }
}

function save(id, change) {
  const write = rewrite(id, change)
    .catch(() => null)
    .then((stored) => {
      const wasUnsaved = stored && unsaved.delete(id);
      if (!stored) unsaved.add(id);
      if (stored) otherTabs.postMessage(id);
      if (writing.get(id) !== write) return;
      writing.delete(id);
      if (stored) adopt(stored);
      if (wasUnsaved || !stored) update({});
    });
  writing.set(id, write);
}

/** A copy with changes of its own still to write is newer than the stored one. */
function adopt(stored) {
  if (writing.has(stored.id) || unsaved.has(stored.id)) return;
  const known = documents.get(stored.id);
  documents.set(stored.id, stored);
  if (known?.changed !== stored.changed || known.text !== stored.text) update({});
}

/** The stored document, with all that a copy which could not be written has done since as one more step. */
function caughtUp(stored, { game, name, text, deleted }) {
  return { ...edited(stored, text), game, name, deleted };
}

function recover(rescued) {
  const stored = documents.get(rescued.id);
  if (stored?.changed > rescued.changed) return;
  if (!stored) documents.set(rescued.id, rescued);
  changeDocument(rescued.id, (doc) => caughtUp(doc, rescued));
}

// A closing page cannot wait for the database, but it can write to localStorage. The next page recovers from there.
addEventListener("pagehide", () => {
  const atRisk = [...new Set([...writing.keys(), ...unsaved])].map(documentById);
  if (atRisk.length > 0) inBrowser.set(rescueKey, atRisk.map((doc) => ({ ...doc, past: [], future: [] })));
});

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
