// The forms of 对局. One starts with its data-start values; with data-changes it sends only what was changed,
// and "clear" also names the fields that were emptied.

import { Refusal } from "./api.js";
import { on, slot } from "./dom.js";
import { draftOf, readForm, restoreDraft, writeForm } from "./forms.js";

const CHINA_OFFSET_MILLISECONDS = 8 * 3600 * 1000;
const byPinyin = new Intl.Collator("zh-Hans-CN").compare;
const atStart = new WeakMap();
const setAside = new Map();

/** The names that are ticked. */
class NameTicks extends HTMLElement {
  defaultValue = [];

  get value() {
    return [...this.querySelectorAll(":checked")].map((box) => box.value);
  }

  set value(names) {
    for (const box of this.querySelectorAll("input")) box.checked = names.includes(box.value);
  }
}

/** A choice for each data-key, leaving out those not made. */
class NameMap extends HTMLElement {
  defaultValue = {};

  get value() {
    const made = [...this.querySelectorAll("select")].filter((select) => select.value);
    return Object.fromEntries(made.map((select) => [select.dataset.key, select.value]));
  }

  set value(chosen) {
    for (const select of this.querySelectorAll("select")) select.value = chosen[select.dataset.key] ?? "";
  }
}

customElements.define("name-ticks", NameTicks);
customElements.define("name-map", NameMap);

/** By pinyin, which the browser knows and Python would have to download. A blank choice and a group stay first. */
function sortNames(list) {
  const names = [...list.children].filter((child) => !child.matches('option[value=""], optgroup'));
  const { value } = list;
  list.append(...names.sort((one, other) => byPinyin(one.textContent.trim(), other.textContent.trim())));
  if (list.options) list.value = value;
  delete list.dataset.byName;
}

export function startForms(root) {
  root.querySelectorAll("[data-by-name]").forEach(sortNames);
  for (const form of root.querySelectorAll("form[data-start]")) {
    if (atStart.has(form)) continue;
    writeForm(form, JSON.parse(form.dataset.start));
    atStart.set(form, readForm(form));
  }
}

/** A thread takes several pastes, so it waits while the reader looks something up. A post's sender must not. */
const threadForms = (root) => [...root.querySelectorAll("form[data-draft] thread-source")].map((field) => field.closest("form"));

export function setThreadsAside(root) {
  for (const form of threadForms(root)) setAside.set(form.dataset.draft, draftOf(form));
}

export function bringThreadsBack(root) {
  for (const form of threadForms(root)) {
    restoreDraft(form, setAside.get(form.dataset.draft) ?? []);
    setAside.delete(form.dataset.draft);
  }
}

export function readGameForm(form, button) {
  const fixed = [form, button].map((element) => JSON.parse(element.dataset.fixed ?? "{}"));
  // An answer's own fields go with its own button alone, and are no part of the form's draft.
  const answer = button.closest('[data-slot="answer"]');
  return Object.assign(form.dataset.changes ? changesIn(form) : readForm(form), answer && readForm(answer), ...fixed);
}

function changesIn(form) {
  const [before, now] = [atStart.get(form), readForm(form)];
  const changed = Object.entries(now).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
  const clear = Object.keys(before).filter((key) => !(key in now));
  if (form.dataset.changes === "clear" && clear.length) changed.push(["clear", clear]);
  if (!changed.length) throw new Refusal({ message: "还没有改动。", hint: "请先改好要改的格子。" });
  return Object.fromEntries(changed);
}

on(document, "click", "[data-now]", (button) => {
  const inChina = new Date(Date.now() + CHINA_OFFSET_MILLISECONDS);
  button.parentElement.querySelector("input").value = inChina.toISOString().slice(0, 19);
});

// A count must never be recorded from a thread other than the one that was shown.
on(document, "input", 'form[data-then="stay"]', (form, event) => {
  const answer = slot(form, "answer");
  if (!answer.contains(event.target)) answer.replaceChildren();
});
