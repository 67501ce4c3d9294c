// Work that takes time: its progress, and its errors in words.

import { element } from "./dom.js";
import { Refusal } from "./refusal.js";

const notices = new WeakMap();
let host;

/** For a host that can say more of its work, with `news()`, and can `cancel()` it. */
export function watchWork(watched) {
  host = watched;
}

/** Show the time taken, and after a second what the host can add. Returns the timer. */
function keepTime(progress) {
  const clock = progress.appendChild(element("span", ""));
  const began = Date.now();
  return setInterval(() => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    if (!seconds) return;
    clock.textContent = ` ${seconds} 秒　${host?.news() ?? ""}`;
    if (!host || progress.querySelector("button")) return;
    progress.append(Object.assign(element("button", "quiet", "取消"), { type: "button", onclick: host.cancel }));
  }, 250);
}

export function errorNotice(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const known = error instanceof Refusal ? error : { message: "页面出了错。", hint: "请刷新后再试。" };
  const notice = element("p", "error", element("b", "", known.message), known.hint ?? "");
  notice.setAttribute("role", "alert");
  return notice;
}

/** Run `work`, with progress and then any error shown after `anchor`. `work` may call back with new words. */
export async function attempt(anchor, words, work) {
  const label = element("span", "", `${words}……`);
  const progress = element("p", "progress", label);
  label.setAttribute("role", "status");
  notices.get(anchor)?.remove();
  // A row of buttons may be stuck to the foot of the window, with what follows it out of sight.
  anchor[anchor.matches(".go") ? "append" : "after"](progress);
  const timer = keepTime(progress);
  try {
    await work((news) => (label.textContent = `${news}……`));
  } catch (error) {
    const notice = errorNotice(error);
    notices.get(anchor)?.remove();
    notices.set(anchor, notice);
    anchor.after(notice);
    notice.scrollIntoView({ block: "nearest" });
  } finally {
    clearInterval(timer);
    progress.remove();
  }
}

/** As `attempt`, for a button, which ignores further presses meanwhile but keeps the focus. */
export async function pressed(button, work) {
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  await attempt(button.closest(".go") ?? button.parentElement, button.dataset.busy ?? "正在处理", work);
  button.removeAttribute("aria-disabled");
}

/** Wrap a request so that an answer overtaken by a later call comes back as null. */
export function latestOnly(ask) {
  let calls = 0;
  return async (...values) => {
    const call = ++calls;
    try {
      const answer = await ask(...values);
      return call === calls ? answer : null;
    } catch (error) {
      if (call === calls) throw error;
      return null;
    }
  };
}
