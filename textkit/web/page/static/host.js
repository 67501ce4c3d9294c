// Where the Python runs: here on a server, reached with a token. The browser build has its own host.js.

import { fill, on, slot, stored } from "./dom.js";
import { onSubmit } from "./forms.js";
import { Refusal } from "./refusal.js";
import { errorNotice } from "./task.js";

const TOKEN_KEY = "fengyun-token";
const IN_LINK = /#token=([\w-]+)$/;
let token = stored((storage) => storage.getItem(TOKEN_KEY));

function setToken(value) {
  token = value;
  stored((storage) => (value ? storage.setItem(TOKEN_KEY, value) : storage.removeItem(TOKEN_KEY)));
}

/** GET, or POST if there is a body. */
export function send(path, body, bearer = token) {
  const headers = bearer ? { Authorization: `Bearer ${bearer}` } : {};
  const post = body && { method: "POST", body: JSON.stringify(body) };
  if (post) headers["Content-Type"] = "application/json";
  return fetch(path, { headers, ...post }).catch(() => {
    const hint = "请确认启动窗口还开着；用手机的话，请确认连的是同一个 Wi-Fi。";
    throw new Refusal({ code: "unreachable", message: "连不上程序。", hint });
  });
}

async function sessionOf(bearer) {
  const response = await send("/page/session", null, bearer);
  if (response.ok) return response.text();
  throw new Refusal((await response.json()).error);
}

/** Returns whether there was one. It must not stay in the address bar, to be copied or seen. */
function takeTokenFromLink() {
  const found = location.hash.match(IN_LINK);
  if (found) {
    setToken(found[1]);
    history.replaceState(history.state, "", location.pathname);
  }
  return Boolean(found);
}

/** `entered` is told the role, and whether there is a library, each time that the token changes. */
export function setUpHost(dialog, entered) {
  const about = slot(dialog, "session");
  const open = () => dialog.open || dialog.showModal();

  async function enter() {
    try {
      fill(dialog, await sessionOf(token));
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
    entered(about.dataset.role, Boolean(about.dataset.library));
  }

  onSubmit(dialog, "form", async (form) => {
    const typed = form.elements.token.value.trim();
    const offered = typed.match(IN_LINK)?.[1] ?? typed;
    if (!/^[\w-]+$/.test(offered)) throw new Refusal({ message: "口令不对。", hint: "口令里只有字母、数字、- 和 _。" });
    await sessionOf(offered);
    setToken(offered);
    form.reset();
    await enter();
  });
  addEventListener("hashchange", () => takeTokenFromLink() && enter());
  takeTokenFromLink();
  enter();
}
