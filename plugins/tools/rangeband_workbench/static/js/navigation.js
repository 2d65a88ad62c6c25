// Keeps the address and the browser's history in step with the state.
//
// A history entry holds the state, which only names documents, so Back and Forward never change one.
// The address also holds a copy of the documents on show. Only a link from outside is read for them, and it adds them.

import { fromAddress, toAddress } from "./address.js";
import { documentById, documentsOf, receiveDocument } from "./documents/store.js";
import { LONGEST_NAME, unpack } from "./link.js";
import { toast } from "./notices.js";
import { offered } from "./rulesets.js";
import { shareLink } from "./share.js";
import { blankState, lastStateOf, onChange, rememberState, state, update } from "./state.js";
import { inTab } from "./storage.js";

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
