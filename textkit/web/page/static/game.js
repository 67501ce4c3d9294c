// 对局: each form sends one action, and the answer brings the board as it then stands.

import { download, encodeFile, getHtml, getJson } from "./api.js";
import { onDemo } from "./desk.js";
import { bringToView, fill, on, pickFiles, slot } from "./dom.js";
import { onSubmit, readForm, writeForm } from "./forms.js";
import { attempt, pressed } from "./task.js";

// Left filled in, these would put one post's sender and time on the next.
const CLEARED = ["submit", "record", "out", "revive", "player", "set"];

/** Returns the function that loads the list of games. */
export function setUpGame(view) {
  const [bar, games, steps] = [".game-bar", "[data-games]", ".steps"].map((name) => view.querySelector(name));
  const newGame = view.querySelector("[data-new-game]");
  const [result, board] = [slot(view, "result"), slot(view, "board")];
  const blank = board.firstElementChild;
  const pathTo = (rest = "", door = "page") => `/${door}/games/${encodeURIComponent(games.value)}${rest}`;

  async function show(rest, body) {
    const id = games.value;
    const html = await getHtml(pathTo(rest), body);
    if (id !== games.value) return;
    fill(view, html);
    steps.hidden = false;
    steps.dataset.keeper = board.dataset.keeper;
    for (const box of board.querySelectorAll("[data-secrets]")) box.checked = board.classList.contains("open");
    if (rest) bringToView(result);
  }

  async function showChosen() {
    steps.hidden = true;
    result.replaceChildren();
    board.replaceChildren(games.value ? "" : blank);
    if (games.value) await show();
  }

  async function refresh(chosen = games.value) {
    const listed = (await getJson("/v1/games")).games;
    const label = ({ id, title }) => (title === null ? `${id}（打不开）` : title || "未命名的一局");
    games.replaceChildren(...listed.map((game) => new Option(label(game), game.id, false, game.id === chosen)));
    games.disabled = !listed.length;
    if (!listed.length) games.append(new Option("还没有对局", ""));
    newGame.hidden = listed.length > 0;
    await showChosen();
  }

  function openStep(name) {
    for (const step of steps.querySelectorAll(".step")) step.open = step.dataset.step === name;
  }

  games.addEventListener("change", () => attempt(bar, "正在打开", showChosen));
  on(bar, "click", "[data-new]", () => {
    newGame.hidden = !newGame.hidden;
    newGame.querySelector("input").focus();
  });
  pickFiles(bar.querySelector("[data-open-file]"), bar.querySelector("input"), ([file]) =>
    attempt(bar, "正在打开", async () => refresh((await getJson("/page/games/open", { file: await encodeFile(file) })).id)),
  );
  onSubmit(view, "[data-new-game]", async (form) => {
    await refresh((await getJson("/v1/games", readForm(form))).id);
    writeForm(form, {});
    openStep("roster");
  });
  onSubmit(view, "form:not([data-new-game])", async (form, button) => {
    const { action, query, putAway } = form.dataset;
    const values = readForm(form);
    if (button.dataset.download) {
      const { download: address, door, file } = button.dataset;
      await download(pathTo(`/${address}?${new URLSearchParams(values)}`, door), file);
    } else if (putAway !== undefined) {
      await getJson(pathTo("/put-away"), {});
      await refresh();
    } else if (query) {
      await show(`/${query}?${new URLSearchParams(values)}`);
    } else {
      await show(`/${action}`, values);
      if (CLEARED.includes(action)) writeForm(form, {});
    }
  });
  on(board, "click", "[data-post]", (button) => pressed(button, () => show(`/show?number=${button.dataset.post}`)));
  on(board, "change", "[data-secrets]", (box) => board.classList.toggle("open", box.checked));
  onDemo(view, async (vote) => {
    await refresh((await getJson("/page/games/demo", {})).id);
    writeForm(view.querySelector('[data-action="votes"]'), vote);
    openStep("votes");
  });
  return () => attempt(bar, "正在打开", () => refresh());
}
