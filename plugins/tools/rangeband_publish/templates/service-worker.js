// Keeps one whole site for use offline. `publish` writes SITE above this: the page, its version, and its files.

/* global SITE */

const FOLDER = new URL(".", location.href);
const CACHE = `rangeband:${FOLDER.pathname}`; // Sites on one host share its caches.
const PAGES = [FOLDER.href, new URL("index.html", FOLDER).href];
const FILES = SITE.files.map((name) => new URL(name, FOLDER).href);
const MANIFEST = new URL("manifest.json", FOLDER).href;
const WAIT = 2000; // Milliseconds for the host to answer, after which the kept page is shown.

/** Until every file is here, the site before this one stays in charge. A file's address always has the same content. */
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((url) => keep(cache, url)));
  await skipWaiting();
}

async function keep(cache, url) {
  if (url !== MANIFEST && (await cache.match(url))) return;
  const response = await fetch(url, { cache: url === MANIFEST ? "no-cache" : "default" });
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`${url} is missing`);
  await cache.put(url, response);
}

async function activate() {
  const cache = await caches.open(CACHE);
  const version = new URL(SITE.version, FOLDER).href;
  const old = (await cache.keys()).filter(({ url }) => !FILES.includes(url) && !url.startsWith(version));
  await Promise.all(old.map((request) => cache.delete(request)));
  await clients.claim();
}

/** The host's page comes first, so that a republished site shows at the very next visit. */
async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => null);
  const response = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, WAIT))]);
  if (response && response.status < 400) return response;
  return new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function file(request) {
  const kept = await caches.match(request.url, { cacheName: CACHE });
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && PAGES.includes(request.url.split(/[?#]/)[0])) event.respondWith(page(request));
  else if (FILES.includes(request.url)) event.respondWith(file(request));
});
