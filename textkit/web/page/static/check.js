// 验帖: the count and the body follow the text as it is typed.

import { getHtml } from "./api.js";
import { setUpDesk } from "./desk.js";
import { fill, slot } from "./dom.js";
import { readForm } from "./forms.js";
import { errorNotice, latestOnly } from "./task.js";

const PAUSE_MILLISECONDS = 250;
const PARTS = ["kind", "round", "codename", "target", "accused", "title", "genre", "body_lines"];
const PREVIEWED = ["text", "rules", "roster", "codenames", "suffix", ...PARTS];

export function setUpCheck(view) {
  const form = view.querySelector("form");
  const [count, body] = [slot(view, "count"), slot(view, "body")];
  const blank = body.firstElementChild;
  const ask = latestOnly((values) => values && getHtml("/page/preview", values));
  let timer;

  async function preview() {
    try {
      const html = await ask(readForm(form, PREVIEWED));
      if (html) fill(view, html);
    } catch (error) {
      count.replaceChildren();
      body.replaceChildren(error.code === "empty" ? blank : errorNotice(error));
    }
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE_MILLISECONDS);
  });
  // A ruling brings the body with its highlights, which a late preview would wipe.
  form.addEventListener("submit", () => {
    clearTimeout(timer);
    ask(null);
  });
  setUpDesk(view, "/page/check");
}
