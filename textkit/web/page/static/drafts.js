// What is typed or pasted comes back after a reload. It is kept with the tab, and goes when the tab does.

import { stored } from "./dom.js";
import { draftOf, restoreDraft } from "./forms.js";

const PREFIX = "fengyun-draft ";
const PAUSE_MILLISECONDS = 300;
const inTab = (use) => stored(use, "sessionStorage");

/** A form is kept if it has a `data-draft`, which must say what it is for wherever that can change. */
export function setUpDrafts(root) {
  const forms = () => [...root.querySelectorAll("form[data-draft]")];
  const keyOf = (form) => PREFIX + form.dataset.draft;
  const waiting = new Set(inTab(Object.keys)?.filter((key) => key.startsWith(PREFIX)));
  let timer;

  function restore() {
    for (const form of forms().filter((form) => waiting.delete(keyOf(form)))) {
      restoreDraft(form, inTab((storage) => JSON.parse(storage.getItem(keyOf(form)))) ?? []);
    }
  }

  /** The page as it stands, so that a form that was sent and emptied, or has gone, leaves nothing. */
  function keep() {
    for (const key of inTab(Object.keys) ?? []) {
      if (key.startsWith(PREFIX) && !waiting.has(key)) inTab((storage) => storage.removeItem(key));
    }
    // The demo's values would come back as the reader's own.
    const own = forms().filter((form) => !form.closest(".view:not(#game)")?.querySelector(".demo-notice:not([hidden])"));
    for (const form of own) inTab((storage) => storage.setItem(keyOf(form), JSON.stringify(draftOf(form))));
  }

  function keepSoon() {
    clearTimeout(timer);
    timer = setTimeout(keep, PAUSE_MILLISECONDS);
  }

  root.addEventListener("input", keepSoon);
  root.addEventListener("filled", () => {
    restore();
    keepSoon();
  });
  // A phone may discard a page that is out of sight, with no further event.
  document.addEventListener("visibilitychange", keep);
  addEventListener("pagehide", keep);
  restore();
}
