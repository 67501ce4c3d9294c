// Making the hosted page work without a network. The page that is kept for that is always one whose parts are all kept.

import { build, cache, load, parts, progressOf } from "./parts.js";

const HOME = new URL(".", location.href).href;
const WORDS = {
  never: "这个浏览器或这个网址存不了离线版（网址要以 https 开头），每次使用都要联网。",
  waiting: "程序会在空闲时全部存到这台设备上，之后没有网也能用。",
  failed: "程序还没有全部存到这台设备上（断了网，或空间不够）；下次打开会接着存。",
  done: "程序已经全部存在这台设备上，没有网也能用。",
};

async function keepAll(store, say) {
  const names = Object.keys(parts);
  for (const name of names) {
    const [done, total] = progressOf(names);
    say(`正在把程序存到这台设备上：${Math.floor((100 * done) / total)}%`);
    await load([name]);
  }
  const wanted = new Set(names.map((name) => parts[name].address));
  const kept = (await store.keys()).map(({ url }) => url);
  if (kept.filter((url) => wanted.has(url)).length < wanted.size) throw new Error("no room");
  const page = await (await fetch(HOME, { cache: "no-cache" }).catch(() => store.match(HOME))).text();
  // The site may have been updated since this page was opened.
  if (!page.includes(build.id)) throw new Error("superseded");
  await navigator.serviceWorker.ready;
  await store.put(HOME, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await Promise.all(kept.filter((url) => url !== HOME && !wanted.has(url)).map((url) => store.delete(url)));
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
      await keepAll(await cache, say);
      say(WORDS.done);
    } catch {
      say(WORDS.failed);
    }
  };
}
