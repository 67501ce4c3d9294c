// A field for a whole thread: its pages as pasted or saved, and its floors as read, which can be corrected.

import { Refusal, encodeFile, getJson } from "./api.js";
import { acceptFiles, element, on, pickFiles } from "./dom.js";
import { attempt, latestOnly } from "./task.js";

const PAUSE_MILLISECONDS = 600;
const button = (className, words) => Object.assign(element("button", `quiet ${className}`, words), { type: "button" });
const part = (root, name) => root.querySelector(`[data-part="${name}"]`);

/** Its value is the typed text alone if there is nothing else, or else {pages, corrections, checked}. */
class ThreadSource extends HTMLElement {
  defaultValue = "";
  pages = [];
  corrections = [];
  read = latestOnly((thread) => getJson("/page/floors", { thread }));

  connectedCallback() {
    if (this.box) return;
    this.box = this.querySelector("textarea");
    this.tick = part(this, "checked");
    this.list = part(this, "floors");
    pickFiles(this.querySelector(".pick"), this.querySelector('[type="file"]'), (files) => this.take(files));
    acceptFiles(this, (files) => this.take(files));
    this.box.addEventListener("paste", (event) => this.paste(event));
    this.box.addEventListener("input", () => {
      this.tick.checked = false;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.show(), PAUSE_MILLISECONDS);
    });
    on(this, "click", ".remove-page", (control) => this.setPages(this.pages.filter((page) => page !== control.page)));
    on(this, "click", ".correct", (control) => this.edit(control.closest("li")));
    on(this, "click", ".add-floor", () => this.edit(this.list.appendChild(this.row({}))));
    on(this, "click", "[data-do]", (control) => this.finish(control.closest("li"), control.dataset.do));
    // Enter in a floor's field would send the form around it.
    on(this.list, "keydown", "input", (input, event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.finish(input.closest("li"), "save");
    });
  }

  get thread() {
    const pages = [...this.pages, ...(this.box.value.trim() ? [this.box.value] : [])];
    return { pages, corrections: this.corrections, checked: this.tick.checked };
  }

  get value() {
    const { pages, corrections, checked } = this.thread;
    return this.pages.length || (pages.length && (corrections.length || checked)) ? this.thread : this.box.value;
  }

  set value(thread) {
    const { pages, corrections = [], checked = false } = typeof thread === "string" ? { pages: [thread] } : thread;
    this.box.value = pages.find((page) => typeof page === "string") ?? "";
    this.pages = pages.filter((page) => typeof page !== "string");
    this.corrections = corrections;
    this.tick.checked = checked;
    this.show();
  }

  changed() {
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }

  setPages(pages) {
    this.pages = pages;
    this.tick.checked = false;
    this.changed();
    return this.show();
  }

  take(files) {
    attempt(this, `正在读 ${files[0].name}`, async () => {
      const encoded = await Promise.all(files.map(encodeFile));
      for (const file of encoded) await getJson("/page/floors", { thread: { pages: [file] } });
      await this.setPages([...this.pages, ...encoded]);
    });
  }

  /** What is no page of a thread, such as a name, goes into the box like any paste. */
  paste(event) {
    const [text, html] = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
    if (!html || !text.trim().includes("\n")) return;
    event.preventDefault();
    attempt(this, "正在读粘贴的页面", async () => {
      try {
        await getJson("/page/floors", { thread: { pages: [{ text, html }] } });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
        this.box.dispatchEvent(new Event("input", { bubbles: true }));
        return;
      }
      await this.setPages([...this.pages, { text, html }]);
    });
  }

  async show() {
    clearTimeout(this.timer);
    const chip = (page, place) => {
      const remove = Object.assign(button("remove-page", "移除"), { page });
      return element("li", "", element("span", "", page.name ?? `粘贴的第 ${place + 1} 份`), remove);
    };
    part(this, "pages").replaceChildren(...this.pages.map(chip));
    const { thread } = this;
    if (!thread.pages.length) this.corrections = [];
    let answer = null;
    let trouble = "";
    try {
      if (thread.pages.length && !(answer = await this.read(thread))) return;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble = error.message + (error.hint ?? "");
    }
    // The field may have been emptied while the answer was on its way.
    if (!this.thread.pages.length) answer = null;
    part(this, "trouble").textContent = trouble;
    part(this, "as-read").hidden = !answer;
    if (answer) this.showFloors(answer);
  }

  showFloors({ about, unread, notes, floors, unshown, lapsed }) {
    const lines = (texts) => texts.map((text) => element("li", "", text));
    this.corrections = this.corrections.filter(({ key }) => !lapsed.includes(key));
    const dropped = lapsed.length ? [`有 ${lapsed.length} 处改正随原来的楼层一起取消了。`] : [];
    const more = unshown ? [`还有 ${unshown} 楼没有列出，照常计入。`] : [];
    part(this, "about").textContent = `读成了${about}${this.corrections.length ? `，改了 ${this.corrections.length} 处` : ""}`;
    part(this, "doubts").hidden = !unread.length;
    part(this, "unread").replaceChildren(...lines(unread));
    part(this, "notes").replaceChildren(...lines([...dropped, ...notes, ...more]));
    const rows = floors.map((floor) => this.row(floor, this.corrections.find(({ key }) => key === floor.key)));
    const added = this.corrections.filter(({ key }) => !key).map((floor) => this.row(floor, floor));
    this.list.replaceChildren(...rows, ...added);
  }

  row(floor, correction) {
    const marks = [floor.edited && "编辑过", correction && (correction.removed ? "已去掉" : floor.key ? "已改正" : "补上的")];
    const correct = button("correct", "改正");
    correct.setAttribute("aria-label", `改正 ${floor.number ?? "补上的"} 楼`);
    const head = element(
      "p",
      "floor-head",
      element("span", "faint", floor.number == null ? "" : `${floor.number} 楼`),
      element("b", "", floor.alias || "（看不出是谁）"),
      element("span", "faint", floor.time || floor.stamp || "没有时间"),
      ...marks.filter(Boolean).map((mark) => element("span", "review", mark)),
      correct,
    );
    const leftOut = (floor.left_out ?? []).map((words) => element("p", "floor-aside", `未算入 ${words}`));
    const row = element("li", correction?.removed ? "removed" : "", head, element("p", "floor-text", floor.text ?? ""), ...leftOut);
    return Object.assign(row, { floor, correction });
  }

  edit(row) {
    row.replaceChildren(document.importNode(this.querySelector("template").content, true));
    for (const field of row.querySelectorAll("[data-of]")) {
      field[field.type === "checkbox" ? "checked" : "value"] = row.floor[field.dataset.of] ?? "";
    }
    row.querySelector('[data-do="undo"]').hidden = !row.correction;
    row.querySelector('[data-do="remove"]').hidden = !row.floor.key;
    row.querySelector('[data-of="alias"]').focus();
  }

  /** Only what was changed is sent, so a time shown to the minute does not become one to the second. */
  typedIn(row) {
    const correction = { ...row.correction, key: row.floor.key, removed: false };
    for (const field of row.querySelectorAll("[data-of]")) {
      const value = field.type === "checkbox" ? field.checked : field.value.trim();
      const before = row.floor[field.dataset.of] ?? (field.type === "checkbox" ? false : "");
      if (String(value) === String(before).trim()) continue;
      correction[field.dataset.of] = field.type === "number" ? (value ? Number(value) : null) : value;
    }
    return correction;
  }

  finish(row, action) {
    const others = this.corrections.filter((correction) => correction !== row.correction);
    const typed = this.typedIn(row);
    const isChange = Object.keys(typed).length > 2;
    const corrections = {
      save: isChange ? [...others, typed] : others,
      remove: [...others, { key: row.floor.key, removed: true }],
      undo: others,
      cancel: this.corrections,
    }[action];
    const place = [...this.list.children].indexOf(row);
    attempt(row.querySelector(".floor-buttons"), "正在改", async () => {
      const answer = await this.read({ ...this.thread, corrections });
      if (!answer) return;
      this.corrections = corrections;
      this.showFloors(answer);
      (this.list.children[place]?.querySelector(".correct") ?? this.querySelector(".add-floor")).focus();
      this.changed();
    });
  }
}

customElements.define("thread-source", ThreadSource);
