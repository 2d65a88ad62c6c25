// Python's files: from the site's cache where they are there, and else fetched once and put there.

import contents from "./contents.js";

const VERSION = new URL("../../", import.meta.url);
const SITE = new URL("../", VERSION);
const BYTECODE = new URL("bytecode", VERSION);
const STALLED = 60_000; // Milliseconds in which nothing at all arrives.

const place = ([name, size], base) => ({ url: new URL(name, base), size });
const runtime = Object.entries(contents.pyodide).map(([role, file]) => [role, place(file, SITE)]);

/** Each one's `url` and `size`. */
export const FILES = { ...Object.fromEntries(runtime), archive: place(contents.archive, VERSION) };

/** The service worker's own. There is none over plain HTTP, or where the browser forbids or has no room for it. */
async function withCache(use) {
  try {
    return await use(await caches.open(`rangeband:${SITE.pathname}`));
  } catch {
    return null;
  }
}

const recall = (url) => withCache(async (cache) => (await cache.match(url))?.blob());
const keep = (url, blob) => withCache((cache) => cache.put(url, new Response(blob)));

export const recallBytecode = async () => (await recall(BYTECODE)) ?? new Blob();
export const keepBytecode = (bytes) => keep(BYTECODE, new Blob([bytes]));

/** After a failure, in case a file was damaged. Offline, they are the only copies that there are. */
export async function forget() {
  const files = navigator.onLine ? Object.values(FILES).map(({ url }) => url) : [];
  await withCache((cache) => Promise.all([BYTECODE, ...files].map((url) => cache.delete(url))));
}

/** Every file as a blob, by the same names as in `FILES`. */
export async function download(showProgress) {
  const total = Object.values(FILES).reduce((sum, { size }) => sum + size, 0);
  const stalled = new AbortController();
  let [done, timer] = [0, null];

  function count(bytes) {
    done += bytes;
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED);
    showProgress(Math.min(done, total), total);
  }

  async function get([role, { url, size }]) {
    const kept = await recall(url);
    if (kept) done += size;
    return [role, kept ?? (await fetched(url, count, stalled.signal))];
  }

  try {
    return Object.fromEntries(await Promise.all(Object.entries(FILES).map(get)));
  } finally {
    clearTimeout(timer);
  }
}

/** Its message is for the user. */
export class DownloadError extends Error {
  constructor(url, what) {
    super(`${url.pathname.split("/").at(-1)}, from ${url.host}, ${what}`);
  }
}

async function fetched(url, count, signal) {
  const chunks = [];
  let response;
  count(0);
  try {
    response = await fetch(url, { signal });
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      count(read.value.length);
    }
  } catch {
    throw new DownloadError(url, "did not arrive. Check the connection: the first visit needs one.");
  }
  // Some hosts answer for a missing file with a page.
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new DownloadError(url, `is not there (status ${response.status}). The site may be part-way through an update.`);
  }
  const blob = new Blob(chunks, { type: url.pathname.endsWith("js") ? "text/javascript" : "" });
  await keep(url, blob);
  return blob;
}
