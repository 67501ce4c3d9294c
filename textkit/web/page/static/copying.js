// Copying forum text. Over plain HTTP on a LAN there is no clipboard API, so the old way must work too.

import { on } from "./dom.js";

async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.closest("details").open = true;
    box.focus();
    box.setSelectionRange(0, box.value.length);
    return document.execCommand("copy");
  }
}

export function setUpCopying() {
  on(document, "click", "[data-copy]", async (button) => {
    const copier = button.closest(".copier");
    for (const box of copier.querySelectorAll("textarea")) box.hidden = box.dataset.markup !== button.dataset.copy;
    const copied = await copy(copier.querySelector("textarea:not([hidden])"));
    copier.querySelector('[role="status"]').textContent = copied ? "已复制" : "请长按或按 Ctrl+C，复制下面选中的文字";
  });
}
