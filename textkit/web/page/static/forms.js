// Forms to requests and back, by each field's name and data-type.

import { Refusal } from "./api.js";
import { on } from "./dom.js";
import { pressed } from "./task.js";

const split = (text, separator) => text.split(separator).map((part) => part.trim()).filter(Boolean);
const names = (text) => split(text, /[,，、;；\n\t]/);

function misread(field, example) {
  const label = field.closest("label").firstElementChild.textContent;
  return new Refusal({ message: `看不懂“${label}”里写的。`, hint: `请写成 ${example} 这样。` });
}

function numbers(text, field, example = "2、5") {
  const parts = split(text.normalize("NFKC"), /[\s,、;]/);
  if (!parts.every((part) => /^\d{1,9}$/.test(part))) throw misread(field, example);
  return parts.map(Number);
}

function range(text, field) {
  const ends = numbers(text.replace(/[-－—~～到至]/g, " "), field, "3-40");
  if (ends.length !== 2) throw misread(field, "3-40");
  return ends;
}

function pairs(text, field, readValue = String) {
  const entries = split(text, "\n").map((line) => split(line, /[:：=＝]/));
  const keys = new Set(entries.map(([key]) => key));
  if (keys.size < entries.length || entries.some((entry) => entry.length !== 2)) {
    throw misread(field, "“甲：乙”，一人一行，");
  }
  return Object.fromEntries(entries.map(([key, value]) => [key, readValue(value)]));
}

const lists = (text, field) => pairs(text, field, names);
const READERS = { names, numbers, range, pairs, lists, number: Number, json: (text) => JSON.parse(text) };

/** The named fields of a form or of one row, leaving out those of the rows inside it. */
export function fieldsOf(scope) {
  const own = (field) => field.parentElement.closest("form, [data-scope]") === scope;
  return [...scope.querySelectorAll("[name]")].filter(own);
}

/** An empty field is left out, unless it is marked data-keep. */
export function readForm(scope, only) {
  const values = {};
  for (const field of fieldsOf(scope)) {
    const key = field.getAttribute("name");
    if (only && !only.includes(key)) continue;
    const value = field.type === "checkbox" ? field.checked : field.value;
    const empty = typeof value === "string" && !value.trim();
    if (empty && !field.hasAttribute("data-keep")) continue;
    values[key] = READERS[field.dataset.type ?? field.type]?.(value, field) ?? value;
  }
  return values;
}

/** With no value, the field goes back to how it began. */
export function writeField(field, value) {
  if (field.type === "checkbox") field.checked = value ?? field.defaultChecked;
  else if (field.options) field.value = value ?? field.options[0].value;
  else if (field.dataset.type === "names" && Array.isArray(value)) field.value = value.join("、");
  else field.value = value ?? field.defaultValue;
}

export function writeForm(scope, values) {
  for (const field of fieldsOf(scope)) writeField(field, values[field.getAttribute("name")]);
}

export const filledRows = (list) => [...list.rows.children].filter((row) => row.querySelector("textarea").value.trim());

/** Whether the field is as it began. */
export function isBlank(field) {
  if (field.type === "checkbox") return field.checked === field.defaultChecked;
  if (field.options) return field.selectedIndex <= 0;
  if (field.matches("row-list")) return !filledRows(field).length;
  return typeof field.value === "string" && field.value.trim() === (field.defaultValue ?? "");
}

/** Which property holds a field as it was typed, right or wrong. */
const typed = (field) => ("draft" in field ? "draft" : field.type === "checkbox" ? "checked" : "value");
// Whether there is a library to tick is for the host to say.
const drafted = (scope) => fieldsOf(scope).filter((field) => !field.matches('[type="hidden"], [type="radio"], button, [name="library"]'));

export const draftOf = (scope) => drafted(scope).map((field) => [field.getAttribute("name"), field[typed(field)]]);

export function restoreDraft(scope, draft) {
  const fields = drafted(scope);
  const isSameForm = fields.length === draft.length && fields.every((field, place) => field.getAttribute("name") === draft[place][0]);
  if (!isSameForm) return;
  const changed = fields.filter((field, place) => JSON.stringify(field[typed(field)]) !== JSON.stringify(draft[place][1]));
  for (const field of changed) field[typed(field)] = draft[fields.indexOf(field)][1];
  for (const field of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function onSubmit(root, selector, work) {
  on(root, "submit", selector, (form, event) => {
    event.preventDefault();
    const button = event.submitter ?? form.querySelector("button:not([type])");
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    pressed(button, () => work(form, button));
  });
}
