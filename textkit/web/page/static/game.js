// 对局: which game is open, and which of its screens. Python draws every screen afresh, and marks:
//   data-go      a button that opens a screen
//   data-action  a form that sends an action, with its fields and its data-fixed values
//   data-then    the screen to open afterwards; by default the same one again, and "stay" leaves it as typed
//   data-save    a button that downloads a file

import { download, encodeFile, getHtml, getJson } from "./api.js";
import { onDemo } from "./desk.js";
import { bringToView, fill, on, pickFiles, slot, stored } from "./dom.js";
import { onSubmit, readForm, writeForm } from "./forms.js";
import { bringThreadsBack, readGameForm, setThreadsAside, startForms } from "./game_forms.js";
import { attempt, errorNotice, latestOnly, pressed } from "./task.js";

const GAME_KEY = "fengyun-game";
const TONIGHT = { screen: "tonight" };

/** Returns the function that loads the list of games. */
export function setUpGame(view) {
  const [bar, games, newGame, noGame] = [".game-bar", "[data-games]", "[data-new-game]", "[data-no-game]"].map((name) =>
    view.querySelector(name),
  );
  const [tabs, result, screen] = ["tabs", "result", "screen"].map((name) => slot(view, name));
  const pathTo = (rest = "", door = "page") => `/${door}/games/${encodeURIComponent(games.value)}${rest}`;
  const backupKey = () => `fengyun-backup ${games.value}`;
  const ask = latestOnly(getHtml);
  let place = TONIGHT;

  /** The place is kept in the history, so that Back and a reload work. */
  async function open(wanted, remember = "pushState") {
    const query = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value !== null));
    const html = await ask(pathTo(`?${query}`));
    if (html === null) return false;
    place = wanted;
    fill(view, html);
    for (const button of screen.querySelectorAll("[data-take-in]")) pickFiles(button, button.nextElementSibling, takeIn);
    bringThreadsBack(screen);
    const reminder = screen.querySelector("[data-backup-of]");
    reminder?.classList.toggle("is-saved", reminder.dataset.backupOf === stored((storage) => storage.getItem(backupKey())));
    if (!view.hidden) history[remember]({ game: games.value, place }, "");
    return true;
  }

  async function goTo(wanted, remember) {
    setThreadsAside(screen);
    if (!(await open(wanted, remember))) return;
    result.replaceChildren();
    screen.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  async function act(action, values, then) {
    const id = games.value;
    const html = await getHtml(pathTo(`/${action}`), values);
    if (id !== games.value) return;
    if (then === "stay") {
      // The reader may have left the screen meanwhile.
      if (!slot(view, "answer")) return;
      fill(view, html);
      return bringToView(slot(view, "answer"));
    }
    // It is done, and must be seen to be, even if the next screen cannot be drawn: it might be done twice.
    await open(then ? { screen: then, number: values.number ?? null } : place, "replaceState").catch((error) =>
      screen.replaceChildren(errorNotice(error)),
    );
    fill(view, html);
    result.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  const takeIn = ([file]) =>
    pressed(screen.querySelector("[data-take-in]"), async () => act("take-in", { content: await encodeFile(file) }, "tonight"));

  async function openChosen(wanted = TONIGHT) {
    for (const part of [tabs, result, screen]) part.replaceChildren();
    view.querySelector(".demo-notice").hidden = games.value !== "demo";
    view.classList.toggle("playing", Boolean(games.value));
    noGame.hidden = Boolean(games.value);
    newGame.hidden = Boolean(games.value);
    if (!games.value) return;
    stored((storage) => storage.setItem(GAME_KEY, games.value));
    // The post or player that was open may be gone.
    await open(wanted, "replaceState").catch((error) => (wanted === TONIGHT ? Promise.reject(error) : openChosen()));
  }

  async function refresh(chosen, wanted) {
    const listed = (await getJson("/v1/games")).games;
    games.replaceChildren(...listed.map((game) => new Option(labelOf(game, listed), game.id, false, game.id === chosen)));
    games.disabled = !listed.length;
    if (!listed.length) games.append(new Option("还没有对局", ""));
    await openChosen(games.value === chosen ? wanted : TONIGHT);
  }

  view.addEventListener("filled", () => startForms(view));
  games.addEventListener("change", () => attempt(bar, "正在打开", () => openChosen()));
  on(bar, "click", "[data-new]", () => {
    newGame.hidden = !newGame.hidden && Boolean(games.value);
    newGame.querySelector("input").focus();
  });
  pickFiles(bar.querySelector("[data-open-file]"), bar.querySelector("input"), ([file]) =>
    attempt(bar, "正在打开", async () => refresh((await getJson("/page/games/open", { file: await encodeFile(file) })).id)),
  );
  onSubmit(view, "[data-new-game]", async (form) => {
    await refresh((await getJson("/v1/games", readForm(form))).id);
    writeForm(form, {});
  });
  onSubmit(view, "[data-put-away]", async () => {
    await getJson(pathTo("/put-away"), {});
    await refresh();
  });
  onSubmit(view, "[data-action]", async (form, button) => {
    // Each of several strangers has a form in one result, and the others must outlast the first answer.
    const others = result.contains(form) ? [...result.querySelectorAll("form")].filter((other) => other !== form) : [];
    await act(form.dataset.action, readGameForm(form, button), button.dataset.then ?? form.dataset.then);
    result.firstElementChild?.append(...others);
  });
  on(view, "click", "[data-go]", (button) => attempt(tabs, "正在打开", () => goTo(JSON.parse(button.dataset.go))));
  on(view, "click", "[data-save]", (button) => {
    const { save, door, file } = button.dataset;
    const [reminder, key] = [button.closest("[data-backup-of]"), backupKey()];
    pressed(button, async () => {
      await download(pathTo(`/${save}`, door), file);
      if (reminder) stored((storage) => storage.setItem(key, reminder.dataset.backupOf));
      reminder?.classList.add("is-saved");
    });
  });
  on(result, "click", "[data-dismiss]", () => result.replaceChildren());
  addEventListener("popstate", ({ state }) => {
    if (!state?.place || JSON.stringify(state) === JSON.stringify({ game: games.value, place })) return;
    setThreadsAside(screen);
    attempt(tabs, "正在打开", () => refresh(state.game, state.place));
  });
  // An entry made by the link to this view has no place yet.
  addEventListener("hashchange", () => {
    if (location.hash === `#/${view.id}`) history.replaceState({ game: games.value, place }, "");
  });
  onDemo(view, async () => refresh((await getJson("/page/games/demo", {})).id));
  return () => {
    const last = history.state?.game ?? stored((storage) => storage.getItem(GAME_KEY));
    return attempt(bar, "正在打开", () => refresh(last, history.state?.place));
  };
}

/** What tells two games apart comes first, since a phone cuts off the end. A backup has its game's title. */
function labelOf({ id, title, keeper }, listed) {
  if (title === null) return `${id}（打不开）`;
  const hasTwin = listed.some((other) => other.id !== id && other.title === title && other.keeper === keeper);
  return `${keeper === "player" ? "玩家 · " : ""}${hasTwin ? `${id.slice(0, 4)} · ` : ""}${title || "未命名的一局"}`;
}
