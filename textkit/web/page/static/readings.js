// Tap a character of any poem, or reach it with the arrow keys, for its readings and the reason for its mark.

import { getHtml } from "./api.js";
import { fill, on, slot } from "./dom.js";
import { errorNotice, latestOnly } from "./task.js";

const CELL = ".metre-cell";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const WANTED = { 平: "按格律，此处用平声。", 仄: "按格律，此处用仄声。", 中: "按格律，此处可平可仄。" };

/** For a character with no mark against it. */
const whatIsWanted = (cell) => WANTED[cell.querySelector(".faint")?.textContent] ?? "";

export function setUpReadings(sheet) {
  const ask = latestOnly((text) => getHtml("/page/lookup", { text }));
  let chosen;

  function close() {
    sheet.hidden = true;
    chosen?.classList.remove("chosen");
  }

  async function open(cell) {
    close();
    chosen = cell;
    cell.classList.add("chosen");
    sheet.querySelector(".reason").textContent = cell.title || whatIsWanted(cell);
    slot(sheet, "reading").replaceChildren("正在查……");
    sheet.hidden = false;
    try {
      const html = await ask(cell.dataset.character);
      if (html) fill(sheet, html);
    } catch (error) {
      slot(sheet, "reading").replaceChildren(errorNotice(error));
    }
    cell.scrollIntoView({ block: "nearest" });
  }

  on(document, "filled", ".view", (view) => {
    view.querySelectorAll(CELL).forEach((cell, index) => {
      cell.setAttribute("role", "button");
      cell.tabIndex = index ? -1 : 0;
    });
  });
  on(document, "click", CELL, open);
  on(document, "keydown", CELL, (cell, event) => {
    const cells = [...cell.closest(".view").querySelectorAll(CELL)];
    if (event.key === "Enter" || event.key === " ") open(cell);
    else if (event.key in STEPS) cells[cells.indexOf(cell) + STEPS[event.key]]?.focus();
    else return;
    event.preventDefault();
  });
  on(sheet, "click", ".close", () => {
    close();
    chosen.focus();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  addEventListener("hashchange", close);
  document.addEventListener("outdated", close);
}
