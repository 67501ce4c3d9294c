// Starts the page. All the views stay in the document, so nothing typed is lost on switching.

import "./thread.js";
import "./widgets.js";
import { setUpCheck } from "./check.js";
import { setUpCopying } from "./copying.js";
import { setUpDesk } from "./desk.js";
import { on } from "./dom.js";
import { setUpDrafts } from "./drafts.js";
import { setUpGame } from "./game.js";
import { setUpHome } from "./home.js";
import { setUpHost } from "./host.js";
import { setUpLibrary } from "./library.js";
import { setUpReadings } from "./readings.js";

const byId = (id) => document.getElementById(id);

// By view: what it has still to fetch, the first time that it is shown.
let unloaded = {};

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash);
  const id = current?.hash.slice(2) ?? "home";
  for (const link of links) link.setAttribute("aria-current", link === current ? "page" : "false");
  for (const view of document.querySelectorAll(".view")) view.hidden = view.id !== id;
  document.title = current ? `${current.textContent} · 风云` : "风云";
  unloaded[id]?.();
  delete unloaded[id];
}

setUpCheck(byId("check"));
setUpDesk(byId("reuse"), "/page/compare");
setUpDesk(byId("metre"), "/page/metre");
setUpDesk(byId("style"), "/page/who");
setUpReadings(byId("reading"));
setUpCopying();
const loadLibrary = setUpLibrary(byId("library"));
const loadGames = setUpGame(byId("game"));
setUpHome(byId("home"), byId("check"), (view) => {
  location.hash = `#/${view.id}`;
  showView();
});
for (const view of document.querySelectorAll(".view:not(#game, #home)")) {
  view.querySelectorAll("form").forEach((form, place) => (form.dataset.draft = `${view.id}/${place}`));
}
setUpDrafts(document.querySelector("main"));
on(document, "click", '[data-open="session"]', () => byId("session").showModal());
on(byId("session"), "click", ".close", () => byId("session").close());
setUpHost(byId("session"), (role, hasLibrary) => {
  document.body.dataset.role = role;
  for (const box of document.querySelectorAll('input[name="library"]')) box.checked = hasLibrary;
  unloaded = { game: loadGames, reuse: role === "referee" ? loadLibrary : null };
  showView();
});

// A file dropped beside a field would replace the page, and all that was typed.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
// The address's fragment names the view, so a link within a report must leave it alone.
on(document, "click", '.output a[href^="#"]', (link, event) => {
  event.preventDefault();
  link.closest(".output").querySelector(link.hash).scrollIntoView();
});
addEventListener("hashchange", () => {
  showView();
  scrollTo(0, 0);
  document.querySelector(".view:not([hidden]) h1").focus({ preventScroll: true });
});
showView();
