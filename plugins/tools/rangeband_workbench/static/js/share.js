// A link to what is on show, with the documents that it needs.

import { toAddress } from "./address.js";
import { html } from "./dom.js";
import { house, houseInForce } from "./house.js";
import { canLink, LinkError, pack } from "./link.js";
import { toast } from "./notices.js";
import { state } from "./state.js";
import { currentView } from "./views.js";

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
export async function shareLink() {
  const snapshot = { ...state };
  const documents = documentsOnShow();
  const packed = documents.length > 0 ? await pack(documents) : "";
  return new URL(toAddress(snapshot, packed), location.href).href;
}

function documentsOnShow() {
  const kinds = new Set([houseInForce() && house, currentView().kind]);
  return [...kinds].filter((kind) => kind?.current && canLink(kind.name)).map((kind) => kind.current);
}
