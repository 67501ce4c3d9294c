// Serves the kept page when the network does not answer. The page fetches and keeps its own parts.

const PATIENCE_MILLISECONDS = 3000;

async function page(request) {
  const kept = await caches.match(registration.scope);
  // By address: given the request itself, Chromium may answer with what it preloaded from its HTTP cache.
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  const usable = (response) => (response.ok || response.type === "opaqueredirect" ? response : kept);
  return Promise.race([fresh.then(usable, () => kept), late]);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (event.request.mode === "navigate" && address === registration.scope) event.respondWith(page(event.request));
});
