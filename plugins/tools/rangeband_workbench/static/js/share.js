// Share: a link to what is on show, on the clipboard.

import { html } from "./dom.js";
import { LinkError } from "./link.js";
import { shareLink } from "./navigation.js";
import { toast } from "./notices.js";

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
