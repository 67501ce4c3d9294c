// A post's settings end with the post, the demo's end with the demo, and none is in force out of sight.

import { element, on } from "./dom.js";
import { fieldsOf, filledRows, isBlank, writeField } from "./forms.js";

export const CORRECTIONS = ["kind", "round", "codename", "target", "accused", "title", "genre", "body_lines"];
const PER_POST = [...CORRECTIONS, "author", "make_up", "received", "date", "against", "sources", "whole", "tune"];
const LONGEST_SHOWN = 12;

const nameOf = (field) => field.getAttribute("name");
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

function labelOf(field) {
  const label = field.closest("label") ?? field.querySelector("label");
  return (label?.querySelector("span") ?? label)?.textContent ?? "";
}

/** A few words for a field that is set. */
function described(field) {
  const label = labelOf(field);
  // Not by its value, which a half-filled row refuses to give.
  if (field.matches("row-list")) return `${label} ${filledRows(field).length} 篇`;
  const value = valueOf(field);
  if (typeof value !== "string") return label;
  const text = field.selectedOptions?.[0].text ?? value.trim().replace(/(?<=\d)T(?=\d)/, " ");
  const names = field.dataset.type === "names" ? text.split(/[,，、;；\n\t]+/) : [];
  if (names.length > 2) return `${label} ${names.length} 个`;
  return `${label}：${text.length > LONGEST_SHOWN + 7 ? `${text.slice(0, LONGEST_SHOWN)}…` : text}`;
}

/** Each fold's summary lists what is set inside it. */
export function showInForce(form) {
  for (const fold of form.querySelectorAll("details.fold")) {
    const set = fieldsOf(form).filter((field) => fold.contains(field) && !isBlank(field));
    const summary = fold.querySelector("summary");
    summary.querySelector(".in-force")?.remove();
    if (set.length) summary.append(element("span", "in-force", set.map(described).join("；")));
  }
}

/** Calls `replaced` when the text gives way to another, as opposed to being edited. */
function watchText(source, replaced) {
  const box = source.querySelector("textarea");
  let known = { text: "", file: null };
  let coversMost = false;
  const remember = () => (known = { text: box.value, file: source.file });

  source.addEventListener("beforeinput", () => {
    remember();
    coversMost = 2 * (box.selectionEnd - box.selectionStart) > box.value.length;
  });
  source.addEventListener("input", () => {
    const isNewFile = source.file && source.file !== known.file;
    const differs = box.value !== known.text || (isNewFile && source.file.base64 !== known.file?.base64);
    if (known.text.trim() && differs && (coversMost || isNewFile || !box.value.trim())) replaced();
    coversMost = false;
    remember();
  });
  return remember;
}

/** `ended` is called whenever a post is over, and returns the function that takes it up again. */
export function setUpSettings(form, ended) {
  const fields = () => fieldsOf(form).filter((field) => field !== source);
  const source = fieldsOf(form).find((field) => nameOf(field) === "text" && field.matches("text-source"));
  const notice = Object.assign(element("p", "cleared"), { hidden: true });
  // What the demo's fields held before it, and the fields typed in since the last result.
  let beforeDemo = new Map();
  let typedSince = null;
  let undo;

  function clear(kept) {
    const stale = fields().filter((field) => beforeDemo.has(field) || PER_POST.includes(nameOf(field)));
    const cleared = stale.filter((field) => !kept(field) && !isBlank(field));
    const values = new Map(cleared.map((field) => [field, valueOf(field)]));
    const wasDemo = beforeDemo.size > 0;
    for (const field of cleared) writeField(field, undefined);
    for (const [field, value] of beforeDemo) if (!PER_POST.includes(nameOf(field))) writeField(field, value);
    [beforeDemo, typedSince] = [new Map(), null];
    const resume = ended();
    undo = () => {
      for (const [field, value] of values) writeField(field, value);
      resume();
    };
    const back = Object.assign(element("button", "quiet", "还是同一篇，填回去"), { type: "button" });
    notice.replaceChildren(`换了一篇，已清空：${cleared.map(labelOf).join("、")}。`, back);
    notice.hidden = wasDemo || !cleared.length;
  }

  let remember = () => {};
  if (source) {
    // A sender typed in after one result, in plain view, is meant for the post about to be pasted.
    const isForNext = (field) => typedSince?.has(field) && !field.closest("details");
    remember = watchText(source, () => clear(isForNext));
    const next = Object.assign(element("button", "next", "下一篇"), { type: "button" });
    form.querySelector(".go").append(next);
    source.after(notice);
    notice.setAttribute("role", "status");
    next.addEventListener("click", () => {
      clear(() => false);
      notice.hidden = true;
      source.value = "";
      remember();
      changed(source);
      source.querySelector("textarea").focus();
    });
    on(notice, "click", "button", () => {
      undo();
      notice.hidden = true;
      changed(form);
    });
  }
  form.addEventListener("input", ({ target }) => {
    const field = fields().find((candidate) => candidate.contains(target));
    if (field && !PER_POST.includes(nameOf(field))) beforeDemo.delete(field);
    typedSince?.add(field);
    showInForce(form);
  });

  return {
    ruled() {
      typedSince = new Set();
      notice.hidden = true;
      showInForce(form);
    },
    /** `write` fills the form with the demo. */
    asDemo(write) {
      const own = (field) => (beforeDemo.has(field) ? beforeDemo.get(field) : valueOf(field));
      if (source) beforeDemo = new Map(fields().map((field) => [field, own(field)]));
      write();
      remember();
    },
  };
}
