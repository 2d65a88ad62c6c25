// The panel that shows how far Python has got. watch.js shows a failure in it.

/* global showLoadingFailure */

import { byId } from "../dom.js";

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** `done` and `total` are bytes, while there are any left to fetch. */
export function showProgress({ stage, done, total }) {
  const bar = byId("loading-bar");
  byId("loading-stage").textContent = total ? `${stage}: ${megabytes(done)} of ${megabytes(total)} MB` : `${stage}…`;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

export const showFailure = (reason) => showLoadingFailure(reason);

export function hideLoading() {
  byId("loading").hidden = true;
}
