// Keeps the address and the browser's history in step with the state.
//
// A history entry holds the state, which only names documents, so Back and Forward never change one.
// The address also holds a copy of the documents on show. Only a link from outside is read for them, and it adds them.

import { fromAddress, toAddress } from "./address.js";
import { documentById, documentsOf, receiveDocument } from "./documents/store.js";
import { html } from "./dom.js";
import { house, houseInForce } from "./house.js";
import { canLink, LinkError, LONGEST_NAME, pack, unpack } from "./link.js";
import { toast } from "./notices.js";
import { offered } from "./rulesets.js";
import { blankState, lastStateOf, onChange, rememberState, state, update } from "./state.js";
import { inTab } from "./storage.js";
import { currentView } from "./views.js";

const WRITE_EVERY = 400; // Milliseconds. Browsers ignore or refuse faster changes to the address.
const LAST_SEEN = "last-seen";

let unwritten = null; // The latest state, while the history entry is behind it.
let timer = null;
let arriving = false;

// A reload fetches the entry as it stood, which may be an edit or two behind, or have lost its state in being rewritten.
if (performance.getEntriesByType("navigation")[0]?.type !== "reload") inTab.remove(LAST_SEEN);

export async function startNavigation() {
  onChange(record);
  addEventListener("popstate", () => arrive(history.state));
  addEventListener("pagehide", () => {
    inTab.set(LAST_SEEN, arriving ? null : state);
    if (unwritten) rememberState(state);
  });
  await arrive(inTab.get(LAST_SEEN) ?? history.state);
}

/** Copies a link to what is on show. */
export async function share() {
  let link;
  try {
    link = await shareLink();
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return toast(error.message);
  }
  try {
    await navigator.clipboard.writeText(link);
    toast("Copied a link to what is on show.");
  } catch {
    // A page with no right to the clipboard, such as one over plain HTTP.
    const field = html("input", { readonly: true, value: link, "aria-label": "The link" });
    toast(["Copy this link: ", field]);
    field.select();
  }
}

/** The whole address of what is on show. It throws a `LinkError` if that is too large for one. */
async function shareLink() {
  const snapshot = { ...state };
  const documents = documentsOnShow();
  const packed = documents.length > 0 ? await pack(documents) : "";
  return new URL(toAddress(snapshot, packed), location.href).href;
}

function documentsOnShow() {
  const kinds = new Set([houseInForce() && house, currentView().kind]);
  return [...kinds].filter((kind) => kind?.current && canLink(kind.name)).map((kind) => kind.current);
}

/** `remembered` is the entry's state, or `null` for an address that was typed or followed. */
async function arrive(remembered) {
  if (unwritten) rememberState(unwritten);
  unwritten = null;
  arriving = true;
  const found = remembered ?? (await opened(location.hash));
  arriving = false;
  update({ ...blankState(), ...found, ruleset: onOffer(found.ruleset) });
}

function onOffer(ruleset) {
  const found = offered.find(ruleset);
  if (!found) toast(`The ruleset '${ruleset}' is not on offer here.`);
  return found ?? offered.rulesets[0].name;
}

async function opened(hash) {
  const { place, written, packed, bare } = fromAddress(hash);
  const named = place.ruleset || state.ruleset || offered.rulesets[0].name;
  const ruleset = offered.find(named) ?? named;
  const last = lastStateOf(ruleset);
  if (bare) return { ...last, view: place.view };

  const open = {};
  for (const { kind, name, text } of [...written, ...(await unpacked(packed))]) {
    open[kind] = receiveDocument({ kind, game: ruleset, name: name.slice(0, LONGEST_NAME), text });
  }
  const added = Object.keys(open).filter((kind) => last.open[kind] && last.open[kind] !== open[kind]);
  const names = added.map((kind) => documentById(open[kind]).name);
  if (names.length > 0) toast(`The link opened ${names.join(" and ")}. Your others are in the list.`);
  // The link's odds are those of its own rules, and not of a house rule that happens to be here.
  const inTheWay = !open.house && documentsOf("house").some(({ game, deleted }) => game === ruleset && !deleted);
  return { ...place, ruleset, open: { ...last.open, ...open }, houseOff: place.houseOff || inTheWay };
}

async function unpacked(packed) {
  try {
    return packed ? await unpack(packed) : [];
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    toast(error.message);
    return [];
  }
}

function record({ step }) {
  if (arriving) return;
  if (step) {
    if (unwritten) writeEntry(unwritten, location.href);
    history.pushState(state, "", toAddress(state));
  }
  unwritten = { ...state };
  if (!history.state) writeEntry(unwritten, location.href); // So that Back never reads a link a second time.
  timer ??= setTimeout(writeAddress, WRITE_EVERY);
}

async function writeAddress() {
  const snapshot = unwritten;
  const address = await shareLink().catch(() => toAddress(state));
  timer = null;
  if (!unwritten) return;
  writeEntry(unwritten, address);
  if (unwritten === snapshot) unwritten = null;
  else timer = setTimeout(writeAddress, WRITE_EVERY);
}

function writeEntry(each, address) {
  history.replaceState(each, "", address);
  rememberState(each);
}
