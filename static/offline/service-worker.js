// Serves one whole release from a cache. `scripts/seal-release.js` puts RELEASE in front of this.

/** @type {{ version: string, files: string[] }} */
// @ts-expect-error: it is defined in the built file.
const { version, files } = RELEASE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share an origin.
const prefix = `loopscope ${worker.registration.scope} `;
const name = prefix + version;

worker.addEventListener("install", (event) => {
  // Past the browser's own cache, which may hold the last release. If one file fails, none is used.
  const requests = files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(name).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    const old = (await caches.keys()).filter((each) => each.startsWith(prefix) && each !== name);
    await Promise.all(old.map((each) => caches.delete(each)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

// Another open tab may yet ask for a file of its own release.
worker.addEventListener("message", (event) => {
  const replace = async () => {
    const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const ours = tabs.filter((tab) => tab.frameType === "top-level" && tab.url.startsWith(worker.registration.scope));
    if (ours.length <= 1) await worker.skipWaiting();
  };
  event.waitUntil(replace());
});

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(worker.registration.scope)) return;
  const answer = async () => {
    const cache = await caches.open(name);
    const path = url.origin + url.pathname.replace(/\/$/, "/index.html");
    // Some hosts serve learn.html as learn, and redirect to that. A page may not be given a redirected response.
    const kept = (await cache.match(path, { ignoreVary: true })) ?? (await cache.match(`${path}.html`));
    return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(event.request));
  };
  event.respondWith(answer());
});
