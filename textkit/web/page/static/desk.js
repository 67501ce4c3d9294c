// What the views share: a form on one side, its result on the other, and the demo.

import { demoValues, getHtml } from "./api.js";
import { bringToView, element, fill, on, slot } from "./dom.js";
import { onSubmit, readForm, writeForm } from "./forms.js";
import { setUpSettings } from "./settings.js";
import { attempt, latestOnly, pressed } from "./task.js";

/** `load` returns false if the reader declined. */
export function onDemo(view, load) {
  on(view, "click", "[data-demo]", (button) =>
    pressed(button, async (say) => {
      say("正在载入演示");
      if ((await load((await demoValues())[view.id])) !== false) view.querySelector(".demo-notice").hidden = false;
    }),
  );
}

/** A passage's number changes with the text and the sources, so a strike goes by its words. */
function passageKeys(root) {
  const texts = [...root.querySelectorAll(".passage")].map(
    (passage) => passage.dataset.key ?? passage.querySelector(".prose").textContent,
  );
  return texts.map((text, index) => `${texts.slice(0, index).filter((other) => other === text).length} ${text}`);
}

/** A box on each passage that strikes it and asks again. */
function addStrikeBoxes(result) {
  const keys = passageKeys(result);
  result.querySelectorAll(".passage").forEach((passage, index) => {
    const checked = passage.classList.contains("struck");
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked, value: index + 1 });
    box.dataset.key = keys[index];
    box.setAttribute("aria-label", `剔除第 ${index + 1} 段`);
    passage.querySelector(".origin").prepend(element("label", "tick strike", box, "剔除"));
  });
}

/** The answer, with the passages whose keys are in `struck` not counted. */
async function answerWithout(route, values, struck) {
  const html = await getHtml(route, values);
  if (!struck.size) return html;
  const keys = passageKeys(Object.assign(document.createElement("template"), { innerHTML: html }).content);
  const strike = keys.flatMap((key, index) => (struck.has(key) ? [index + 1] : []));
  return strike.length ? getHtml(route, { ...values, strike }) : html;
}

export function setUpDesk(view, path) {
  const form = view.querySelector("form");
  const result = slot(view, "result");
  const blank = [...result.childNodes];
  const ask = latestOnly((route, values) => route && answerWithout(route, values, struck));
  const settings = setUpSettings(form, endPost);
  let struck = new Set();
  let asked = null;
  let edits = 0;
  let editsWhenAsked = 0;
  let holdsOwnText = false;

  // A result must never pass for that of a text which has since been changed.
  const markIfStale = () => result.classList.toggle("stale", asked !== null && edits !== editsWhenAsked);

  function endPost() {
    const struckBefore = struck;
    ask(null);
    [asked, struck] = [null, new Set()];
    result.replaceChildren(...blank);
    view.querySelector(".demo-notice").hidden = true;
    return () => (struck = struckBefore);
  }

  async function show(route, values) {
    const html = await ask(route, values);
    if (html === null) return false;
    fill(view, html);
    asked = [route, values];
    addStrikeBoxes(result);
    return true;
  }

  async function run(route = path) {
    const editsNow = edits;
    if (!(await show(route, readForm(form)))) return;
    editsWhenAsked = editsNow;
    settings.ruled();
    markIfStale();
    bringToView(result);
  }

  onSubmit(form, "form", (_, button) => run(button.dataset.path));
  form.addEventListener("input", (event) => {
    edits += 1;
    holdsOwnText ||= Boolean(event.target.closest("text-source, thread-source"));
    markIfStale();
    // Whatever was said about the text as it stood no longer holds.
    for (const error of view.querySelectorAll("form .error, .view-head ~ .error")) error.remove();
    view.dispatchEvent(new Event("outdated", { bubbles: true }));
  });
  on(result, "change", ".strike input", (box) =>
    attempt(box.closest(".passage"), "正在重算", async () => {
      struck[box.checked ? "add" : "delete"](box.dataset.key);
      await show(...asked);
      markIfStale();
      result.querySelector(`.strike input[value="${box.value}"]`)?.focus();
    }),
  );
  onDemo(view, async (values) => {
    if (holdsOwnText && !confirm("载入演示会换掉你填的内容。继续吗？")) return false;
    holdsOwnText = false;
    endPost();
    settings.asDemo(() => writeForm(form, values));
    await run();
  });
}
