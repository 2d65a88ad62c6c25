// The first workbench kept one address for each ruleset in localStorage, with the documents written out in it.

import { fromAddress } from "../address.js";
import { rememberState } from "../state.js";
import { FOLDER, keysOf } from "../storage.js";
import { allSaved, receiveDocument } from "./store.js";

const KEY = "ruleset:";

/** An old entry goes only once its documents are safely stored. */
export async function migrateFirstStorage() {
  if (FOLDER !== "/") return; // It was only ever served at the top of its host.
  for (const key of keysOf("localStorage", KEY)) {
    const ruleset = key.slice(KEY.length);
    const { place, written } = fromAddress(localStorage.getItem(key) ?? "");
    const open = {};
    for (const brought of written) open[brought.kind] = receiveDocument({ ...brought, game: ruleset });
    rememberState({ ...place, ruleset, open });
    if (await allSaved()) localStorage.removeItem(key);
  }
}
