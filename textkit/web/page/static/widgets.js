// Fields whose value is more than a string: a text or file, a list of rows, a rule set.

import { Refusal, encodeFile, getJson } from "./api.js";
import { acceptFiles, on, pickFiles } from "./dom.js";
import { draftOf, readForm, restoreDraft, writeForm } from "./forms.js";
import { attempt } from "./task.js";

const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

/** Typed text, or a file. The file itself is sent until its text is edited. */
class TextSource extends HTMLElement {
  defaultValue = "";

  connectedCallback() {
    this.box = this.querySelector("textarea");
    this.attached = this.querySelector(".attached");
    const input = this.querySelector("input");
    input.multiple = Boolean(this.closest("row-list"));
    pickFiles(this.querySelector(".pick"), input, (files) => this.take(files));
    acceptFiles(this, (files) => this.take(files));
    this.box.addEventListener("input", () => this.detach());
    on(this.attached, "click", "button", () => {
      this.value = "";
      this.box.focus();
      changed(this);
    });
  }

  get value() {
    return this.file ?? this.box.value;
  }

  /** A text, or a file as `value` once gave it. */
  set value(text) {
    this.detach();
    if (typeof text === "string") this.box.value = text;
    else this.attach(text);
  }

  attach(file, read = {}, remark = "") {
    this.box.value = read.text ?? `〔${file.name}〕`;
    this.file = file;
    this.box.readOnly = !read.editable;
    this.attached.hidden = false;
    this.attached.firstElementChild.textContent = [file.name, read.about, remark].filter(Boolean).join("　");
  }

  get draft() {
    const about = this.attached.firstElementChild.textContent;
    return { text: this.box.value, file: this.file, editable: !this.box.readOnly, about };
  }

  set draft({ text, file, editable, about }) {
    this.value = text;
    if (file) this.attach(file, { text, editable });
    this.attached.firstElementChild.textContent = about;
  }

  detach() {
    this.file = null;
    this.box.readOnly = false;
    this.attached.hidden = true;
  }

  take([file, ...others]) {
    const list = this.closest("row-list");
    if (list) for (const other of others) list.addRow().querySelector("text-source").take([other]);
    attempt(this, `正在读 ${file.name}`, async () => {
      const encoded = await encodeFile(file);
      const read = this.hasAttribute("raw") ? {} : await getJson("/page/read", { file: encoded });
      const unread = !list && others.length ? `一次只读一个文件，另外 ${others.length} 个没有读` : "";
      this.attach(encoded, read, unread);
      changed(this);
    });
  }
}

/** Rows whose text is empty are left out. */
class RowList extends HTMLElement {
  defaultValue = [];

  connectedCallback() {
    this.rows = this.querySelector(".rows");
    this.only = this.getAttribute("only");
    this.value = [];
    on(this, "click", ".more", () => this.addRow().querySelector("textarea").focus());
    on(this, "click", ".drop", (button) => {
      button.closest(".row").remove();
      this.querySelector(".more").focus();
      changed(this);
    });
  }

  addRow() {
    this.rows.append(document.importNode(this.querySelector("template").content, true));
    return this.rows.lastElementChild;
  }

  get value() {
    const rows = [...this.rows.children].map((row) => readForm(row));
    const filled = rows.filter(({ text }) => typeof text !== "string" || text.trim());
    const values = (some) => (this.only ? some.map((row) => row[this.only]) : some);
    const by = this.getAttribute("by");
    if (!by) return values(filled);
    if (filled.some((row) => !row[by].trim())) {
      throw new Refusal({ message: "有一段文字没写是谁的。", hint: "请填上马甲，或去掉那一段。" });
    }
    return Object.fromEntries(filled.map((row) => [row[by], values(filled.filter((other) => other[by] === row[by]))]));
  }

  get draft() {
    return [...this.rows.children].map(draftOf);
  }

  set draft(rows) {
    this.rows.replaceChildren();
    for (const row of rows) restoreDraft(this.addRow(), row);
  }

  set value(rows) {
    this.rows.replaceChildren();
    for (const row of rows) writeForm(this.addRow(), row);
    if (!rows.length && this.getAttribute("start") !== "0") this.addRow();
  }
}

/** A preset's name, or the referee's own file. */
class RulesPicker extends HTMLElement {
  connectedCallback() {
    this.select = this.querySelector("select");
    this.defaultValue = this.select.value;
    this.ownOption = new Option("", "own");
    const take = ([file]) =>
      attempt(this, `正在读 ${file.name}`, async () => {
        this.value = { toml: await encodeFile(file), name: file.name.replace(/\.[^.]*$/, "") };
        changed(this);
      });
    pickFiles(this.querySelector(".pick"), this.querySelector("input"), take);
    acceptFiles(this, take);
  }

  get value() {
    return this.ownOption.selected ? this.own : this.select.value;
  }

  set value(rules) {
    if (typeof rules === "string") {
      this.select.value = rules;
      return;
    }
    this.own = rules;
    this.select.append(Object.assign(this.ownOption, { text: rules.name }));
    this.ownOption.selected = true;
  }
}

customElements.define("text-source", TextSource);
customElements.define("row-list", RowList);
customElements.define("rules-picker", RulesPicker);
