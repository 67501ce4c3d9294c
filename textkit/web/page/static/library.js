// The library, under 查重.

import { download, encodeFile, getHtml, getJson } from "./api.js";
import { acceptFiles, element, fill, on, pickFiles, slot } from "./dom.js";
import { fieldsOf, onSubmit, readForm, writeForm } from "./forms.js";
import { attempt, pressed } from "./task.js";

const PAGE_SIZE = 15;
const BATCH_FILES = 100;
const BATCH_BYTES = 20 * 2 ** 20;
const SKIPPED_SHOWN = 20;
const BACKUP_ENDING = ".sqlite3";

function* batches(files) {
  let [batch, bytes] = [[], 0];
  for (const file of files) {
    if (batch.length === BATCH_FILES || (batch.length && bytes + file.size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(file);
    bytes += file.size;
  }
  yield batch;
}

function typedDetails(form, only) {
  const { chat, ...typed } = readForm(form, only);
  return { ...typed, kind: chat ? "chat" : "post" };
}

/** In a chosen folder, a subfolder's name is the author's, unless one was typed. */
async function asSource(file, typed) {
  const [, author, rest] = file.webkitRelativePath.split("/");
  return { text: await encodeFile(file), author: rest ? author : null, ...typed };
}

function account(results) {
  const sum = (key) => results.reduce((total, result) => total + result[key], 0);
  const skipped = results.flatMap((result) => result.skipped);
  const totals = [`存入 ${sum("added")} 篇`];
  if (sum("duplicates")) totals.push(`${sum("duplicates")} 篇此前已有`);
  if (skipped.length) totals.push(`跳过 ${skipped.length} 项`);
  const reasons = skipped.slice(0, SKIPPED_SHOWN).map(({ name, message }) => `${name}：${message}`);
  return [element("p", "", `${totals.join("，")}。`), ...reasons.map((line) => element("p", "review", line))];
}

/** Returns the function that restores a file. */
function setUpBackup(form, refresh) {
  const [save, pick] = [form.querySelector("[data-backup]"), form.querySelector("[data-restore]")];
  const restored = form.querySelector(".restored");
  const restore = ([file]) =>
    pressed(pick, async () => {
      form.querySelector("details").open = true;
      restored.replaceChildren();
      const result = await getJson("/v1/library/restore", { content: await encodeFile(file), ...readForm(form) });
      restored.replaceChildren(...account([result]));
      writeForm(form, {});
      await refresh();
    });

  pickFiles(pick, form.querySelector('[type="file"]'), restore);
  save.addEventListener("click", () => {
    const today = new Date().toLocaleDateString("sv"); // year first
    pressed(save, () => download("/v1/library/backup", `风云文库-${today}${BACKUP_ENDING}`));
  });
  return restore;
}

/** Returns the function that loads the list. */
export function setUpLibrary(section) {
  const search = section.querySelector('[data-library="search"]');
  const zone = section.querySelector(".dropzone");
  const added = section.querySelector(".added");
  const list = slot(section, "library");
  const adding = zone.closest("form");
  const restore = setUpBackup(section.querySelector('[data-library="backup"]'), refresh);
  let shownFrom = 0;

  async function refresh(offset = 0) {
    shownFrom = offset;
    const wasEmpty = !Number(list.dataset.total);
    const asked = readForm(search);
    fill(section, await getHtml(`/page/library?${new URLSearchParams({ ...asked, offset, limit: PAGE_SIZE })}`));
    const isEmpty = !Number(list.dataset.total);
    if (asked.query || isEmpty === wasEmpty) return;
    for (const box of document.querySelectorAll('input[name="library"]')) box.checked = !isEmpty;
  }

  const addFiles = (files) =>
    attempt(zone, "正在存入", async (say) => {
      const typed = typedDetails(adding, ["author", "date", "chat"]);
      const results = [];
      let done = 0;
      try {
        for (const batch of batches(files)) {
          say(`正在存入：${done} / ${files.length} 个文件`);
          const sources = await Promise.all(batch.map((file) => asSource(file, typed)));
          results.push(await getJson("/v1/library/add", { sources }));
          added.replaceChildren(...account(results));
          done += batch.length;
        }
        // The next files may be somebody else's.
        if (results.some((result) => result.added + result.duplicates)) {
          writeForm(adding, readForm(adding, ["text", "title", "link"]));
        }
      } finally {
        await refresh();
      }
    });
  const take = (files) => (files.length === 1 && files[0].name.endsWith(BACKUP_ENDING) ? restore : addFiles)(files);

  acceptFiles(zone, take);
  for (const button of zone.querySelectorAll("[data-pick]")) {
    pickFiles(button, zone.querySelector(`[data-picked="${button.dataset.pick}"]`), take);
  }
  onSubmit(section, '[data-library="add"]', async (form) => {
    added.replaceChildren(...account([await getJson("/v1/library/add", { sources: [typedDetails(form)] })]));
    writeForm(form, {});
    await refresh();
  });
  onSubmit(section, '[data-library="aliases"]', async (form) => {
    await getJson("/v1/library/alias", readForm(form));
    writeForm(form, {});
    await refresh();
  });
  onSubmit(list, '[data-library="edit"]', async (form) => {
    const { id } = form.closest("[data-id]").dataset;
    const changed = fieldsOf(form).filter((field) => field.value !== field.defaultValue);
    await getJson("/v1/library/edit", { id, ...readForm(form, changed.map(({ name }) => name)) });
    await refresh(shownFrom);
    [...list.querySelectorAll("[data-id]")].find((entry) => entry.dataset.id === id)?.firstElementChild.focus();
  });
  onSubmit(section, '[data-library="search"]', () => refresh());
  on(list, "click", "[data-offset]", (button) => pressed(button, () => refresh(button.dataset.offset)));
  on(list, "click", "[data-id] > summary", ({ parentElement: entry }) => {
    const path = `/page/library/text?${new URLSearchParams({ id: entry.dataset.id })}`;
    if (!entry.open) attempt(entry, "正在取", async () => fill(entry, await getHtml(path)));
  });
  on(list, "click", "[data-remove]", (button) => {
    if (!confirm("删掉就找不回来了。确定吗？")) return;
    pressed(button, async () => {
      await getJson("/v1/library/remove", { ids: [button.closest("[data-id]").dataset.id] });
      await refresh();
    });
  });
  return () => attempt(search, "正在打开文库", () => refresh());
}
