// The token: taken from the link that opened the page, or typed in.

import { Refusal, getHtml, request, setToken } from "./api.js";
import { fill, on, slot } from "./dom.js";
import { onSubmit } from "./forms.js";
import { errorNotice } from "./task.js";

const IN_LINK = /#token=([\w-]+)$/;

/** Returns whether there was one. It must not stay in the address bar, to be copied or seen. */
export function takeTokenFromLink() {
  const found = location.hash.match(IN_LINK);
  if (found) {
    setToken(found[1]);
    history.replaceState(null, "", location.pathname);
  }
  return Boolean(found);
}

/** Returns the function that asks the server who we are; `entered` is then told the role. */
export function setUpSession(dialog, entered) {
  const about = slot(dialog, "session");
  const open = () => dialog.open || dialog.showModal();

  async function enter() {
    try {
      fill(dialog, await getHtml("/page/session"));
    } catch (error) {
      if (error.code === "bad_token") {
        // From an earlier start. On this machine a player needs none.
        setToken(null);
        return enter();
      }
      about.replaceChildren(errorNotice(error));
      return open();
    }
    dialog.close();
    document.body.dataset.role = about.dataset.role;
    entered(about.dataset.role);
  }

  on(document, "click", '[data-open="session"]', open);
  on(dialog, "click", ".close", () => dialog.close());
  onSubmit(dialog, "form", async (form) => {
    const typed = form.elements.token.value.trim();
    const token = typed.match(IN_LINK)?.[1] ?? typed;
    if (!/^[\w-]+$/.test(token)) throw new Refusal({ message: "口令不对。", hint: "口令里只有字母、数字、- 和 _。" });
    await request("/page/session", null, token);
    setToken(token);
    form.reset();
    await enter();
  });
  return enter;
}
