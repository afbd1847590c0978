// The service worker: a page that has run once can run again with no connection.

const worker = /** @type {any} */ (self);
const SHELF = `bowling_nb ${worker.registration.scope}`; // Other sites may share the host.
const RUNTIME = /\/(runtime-\w+)\//; // Its name changes with its contents, so it is never stale.

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(keep(event.data)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

/** @param {{runtime: string, files: string[], pages: string[]}} used By a page that has loaded. */
async function keep({ runtime, files, pages }) {
  const cache = await caches.open(SHELF);
  const builds = (await cache.keys()).map(({ url }) => url.match(RUNTIME)?.[1]);
  if (builds.some((build) => build && build !== runtime)) {
    for (const request of await cache.keys()) await cache.delete(request);
  }
  for (const file of files) if (!(await cache.match(file))) await cache.add(file);
  await cache.addAll([...new Set(pages.map((page) => new URL(page, location.href).href))]);
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.match(request, {
    cacheName: SHELF,
    ignoreSearch: true,
    ignoreVary: true,
  });
  if (kept && RUNTIME.test(request.url)) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}
