// 验帖: the count and the body follow the text as it is typed.

import { getHtml } from "./api.js";
import { setUpDesk } from "./desk.js";
import { fill, on, slot } from "./dom.js";
import { fieldsOf, readForm } from "./forms.js";
import { CORRECTIONS } from "./settings.js";
import { errorNotice, latestOnly } from "./task.js";

const PAUSE_MILLISECONDS = 250;
const PREVIEWED = ["text", "rules", "roster", "codenames", "suffix", ...CORRECTIONS];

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
  // To confirm a name is to type it in as a correction, where it stays in sight.
  on(view, "click", "[data-vouch]", (button) => {
    const field = fieldsOf(form).find(({ name }) => name === button.dataset.vouch);
    field.value = button.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    form.requestSubmit();
  });
  setUpDesk(view, "/page/check");
}
