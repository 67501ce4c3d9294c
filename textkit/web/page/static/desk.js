// What the views share: a form on one side, its result on the other, and the demo.

import { demoValues, getHtml } from "./api.js";
import { bringToView, element, fill, on, slot } from "./dom.js";
import { onSubmit, readForm, writeForm } from "./forms.js";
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

/** A box on each passage that strikes it and asks again. */
function addStrikeBoxes(result) {
  result.querySelectorAll(".passage").forEach((passage, index) => {
    const checked = passage.classList.contains("struck");
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked, value: index + 1 });
    box.setAttribute("aria-label", `剔除第 ${index + 1} 段`);
    passage.querySelector(".origin").prepend(element("label", "tick strike", box, "剔除"));
  });
}

export function setUpDesk(view, path) {
  const form = view.querySelector("form");
  const result = slot(view, "result");
  const ask = latestOnly(getHtml);
  let asked = null;
  let edits = 0;
  let editsWhenAsked = 0;
  let holdsOwnText = false;

  // A result must never pass for that of a text which has since been changed.
  const markIfStale = () => result.classList.toggle("stale", asked !== null && edits !== editsWhenAsked);

  async function show(values, route = path) {
    const html = await ask(route, values);
    if (html === null) return;
    fill(view, html);
    asked = values;
    addStrikeBoxes(result);
  }

  async function run(route) {
    const editsNow = edits;
    await show(readForm(form), route);
    editsWhenAsked = editsNow;
    markIfStale();
    bringToView(result);
  }

  onSubmit(form, "form", (_, button) => run(button.dataset.path));
  form.addEventListener("input", (event) => {
    edits += 1;
    holdsOwnText ||= Boolean(event.target.closest("text-source"));
    markIfStale();
  });
  on(result, "change", ".strike input", (box) =>
    attempt(box.closest(".passage"), "正在重算", async () => {
      const strike = [...result.querySelectorAll(".strike input:checked")].map(({ value }) => Number(value));
      await show({ ...asked, strike });
      markIfStale();
      result.querySelector(`.strike input[value="${box.value}"]`)?.focus();
    }),
  );
  onDemo(view, async (values) => {
    if (holdsOwnText && !confirm("载入演示会换掉你填的内容。继续吗？")) return false;
    holdsOwnText = false;
    writeForm(form, values);
    await run();
  });
}
