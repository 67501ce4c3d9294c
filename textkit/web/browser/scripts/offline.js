// Making the hosted page work without a network. The page that is kept for that is always one whose parts are all kept.

import { build, buildOf, cache, cached, load } from "./parts.js";

const HOME = new URL(".", location.href).href;
const WORDS = {
  never: "这个浏览器或这个网址存不了离线版（网址要以 https 开头），每次使用都要联网。",
  waiting: "程序会在空闲时全部存到这台设备上，之后没有网也能用。",
  failed: "程序还没有全部存到这台设备上（断了网，或空间不够）；下次打开会接着存。",
  done: "程序已经全部存在这台设备上，没有网也能用。",
  newer: "新的一版已经全部存在这台设备上，下次打开就是它。",
};

/** Keeps the site's newest build. That is not this page's if the site has just changed, or the network was slow. */
async function keepAll(store, say) {
  const page = await (await fetch(HOME, { cache: "no-cache" }).catch(() => store.match(HOME))).text();
  const newest = buildOf(new DOMParser().parseFromString(page, "text/html"));
  const isRunning = newest.id === build.id;
  const total = Object.values(newest.parts).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const [name, part] of Object.entries(newest.parts)) {
    say(`正在把程序存到这台设备上：${Math.floor((100 * done) / total)}%`);
    await (isRunning ? load([name]) : cached(part));
    done += part.size;
  }
  const wanted = new Set(Object.values(newest.parts).map(({ address }) => address));
  const kept = (await store.keys()).map(({ url }) => url);
  if (kept.filter((url) => wanted.has(url)).length < wanted.size) throw new Error("no room");
  await navigator.serviceWorker.ready;
  await store.put(HOME, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  if (!isRunning) return WORDS.newer;
  await Promise.all(kept.filter((url) => url !== HOME && !wanted.has(url)).map((url) => store.delete(url)));
  return WORDS.done;
}

/** Returns the function that begins the download. Calling it again does nothing. */
export function setUpOffline(status) {
  const say = (words) => (status.textContent = words);
  const possible = Boolean(cache && navigator.serviceWorker);
  say(possible ? WORDS.waiting : WORDS.never);
  let begun = !possible;

  return async () => {
    if (begun) return;
    begun = true;
    try {
      await navigator.serviceWorker.register("service-worker.js");
      say(await keepAll(await cache, say));
    } catch {
      say(WORDS.failed);
    }
  };
}
