// Small helpers for the document.

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Listen for events from elements that match, including those that arrive later. */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (target && root.contains(target)) handle(target, event);
  });
}

export const slot = (root, name) => root.querySelector(`[data-slot="${name}"]`);

/** Put each part of the server's answer in the slot that it names. The server has escaped all text. */
export function fill(root, html) {
  const answer = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const part of answer.content.children) {
    const place = slot(root, part.dataset.slot);
    Object.assign(place.dataset, part.dataset);
    place.classList.remove("stale");
    place.replaceChildren(...part.childNodes);
  }
  root.dispatchEvent(new Event("filled", { bubbles: true }));
}

/** Take the reader to a new result: on a phone it lies below the form. */
export function bringToView(result) {
  result.focus({ preventScroll: true });
  const { top } = result.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) result.scrollIntoView();
}

export function acceptFiles(zone, take) {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  zone.addEventListener("dragover", (event) => zone.classList.toggle("dropping", carriesFiles(event)));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (event.dataTransfer.files.length) take([...event.dataTransfer.files]);
  });
}

export function pickFiles(button, input, take) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  });
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Some browsers forbid storage, and a full one refuses more; `use` then gives null. */
export function stored(use, kind = "localStorage") {
  try {
    return use(globalThis[kind]);
  } catch {
    return null;
  }
}
