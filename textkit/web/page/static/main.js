// Starts the page. All five views stay in the document, so nothing typed is lost on switching.

import "./thread.js";
import "./widgets.js";
import { setUpCheck } from "./check.js";
import { setUpCopying } from "./copying.js";
import { setUpDesk } from "./desk.js";
import { on } from "./dom.js";
import { setUpGame } from "./game.js";
import { setUpLibrary } from "./library.js";
import { setUpReadings } from "./readings.js";
import { setUpSession, takeTokenFromLink } from "./session.js";

const byId = (id) => document.getElementById(id);

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.setAttribute("aria-current", link === current ? "page" : "false");
    byId(link.hash.slice(2)).hidden = link !== current;
  }
  document.title = `${current.textContent} · 风云`;
}

setUpCheck(byId("check"));
setUpDesk(byId("reuse"), "/page/compare");
setUpDesk(byId("metre"), "/page/metre");
setUpDesk(byId("style"), "/page/who");
setUpReadings(byId("reading"));
setUpCopying();
const loadLibrary = setUpLibrary(byId("library"));
const loadGames = setUpGame(byId("game"));
const enter = setUpSession(byId("session"), (role) => {
  if (role === "referee") loadLibrary();
  else for (const box of document.querySelectorAll(".tick.for-referee input")) box.checked = false;
  loadGames();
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
  if (takeTokenFromLink()) enter();
  showView();
  scrollTo(0, 0);
  document.querySelector(".view:not([hidden]) h1").focus({ preventScroll: true });
});
takeTokenFromLink();
showView();
enter();
