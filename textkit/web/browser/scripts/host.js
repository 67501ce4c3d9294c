// Where the Python runs: in this browser. It takes the place of the page's own host.js.

import { save, slot } from "./dom.js";
import { Engine } from "./engine.js";
import { setUpOffline } from "./offline.js";
import { build, load, parts, progressOf, unpacked } from "./parts.js";
import { readSince, storedPaths, write } from "./storage.js";
import { watchWork } from "./task.js";
import { trouble } from "./troubles.js";

const TRIES = 5;
// A visitor who only looks round still gets the offline copy. One who pastes gets the answer first.
const IDLE_MILLISECONDS = 20_000;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

let engine;
let queue = Promise.resolve();
let awaited = [];
let isStoring = false;
let keepOffline = () => {};

function needsOf(address) {
  return Object.entries(build.needs).flatMap(([pattern, names]) => (new RegExp(pattern).test(address) ? names : []));
}

async function store(held, changes) {
  isStoring = true;
  try {
    return await write(held, changes);
  } finally {
    isStoring = false;
  }
}

async function exchange(address, body) {
  if (engine.isStopped) engine = new Engine();
  awaited = [...new Set([...build.start, ...needsOf(address)])];
  await engine.until(load(awaited));
  for (let tried = 0; tried < TRIES; tried++) {
    const { stamps, changes } = await readSince(engine.held);
    const answer = await engine.ask(address, body, changes, awaited);
    engine.held = stamps;
    if (!answer.changes.size) return answer;
    // Until these are stored the worker's copies count as stale, and the next request replaces them.
    engine.held = new Map([...stamps, ...[...answer.changes.keys()].map((path) => [path, "unstored"])]);
    const written = await store(stamps, answer.changes);
    if (!written) continue;
    engine.held = written;
    askToPersist();
    return answer;
  }
  throw trouble("busy");
}

/** GET, or POST if there is a body. The answer to a write comes only once the write is stored. */
export async function send(address, body) {
  const answered = queue.then(() => exchange(address, body && JSON.stringify(body)));
  queue = answered.catch(() => {});
  const { status, type, content } = await answered;
  if (!address.startsWith("/page/preview")) setTimeout(keepOffline, 1000);
  return new Response(content, { status, headers: { "Content-Type": type } });
}

function news() {
  const [done, total] = progressOf(awaited);
  if (build.hosted && done < total) return `下载 ${megabytes(done)} / ${megabytes(total)} MB`;
  if (engine.downloading) return `下载 ${megabytes(parts[engine.downloading].size)} MB`;
  return engine.hasAnswered ? "" : "第一次要先启动";
}

function cancel() {
  if (!isStoring) engine.stop(trouble("cancelled"));
}

let persistent;
async function askToPersist() {
  persistent ??= navigator.storage?.persist?.().catch(() => false) ?? false;
  document.getElementById("not-persistent").hidden = await persistent;
}

async function describeStorage(place) {
  const { usage, quota } = (await navigator.storage?.estimate?.().catch(() => null)) ?? {};
  const lasts = await navigator.storage?.persisted?.().catch(() => false);
  const room = quota ? `已用 ${megabytes(usage)} MB，还能存约 ${Math.floor((quota - usage) / 1e6)} MB。` : "";
  place.textContent = room + (lasts ? "浏览器答应了长期保存。" : "浏览器还没有答应长期保存，请常存备份。");
}

export async function setUpHost(dialog, entered) {
  const about = slot(dialog, "session");
  engine = new Engine();
  watchWork({ news, cancel });
  document.querySelector('[data-open="session"]').addEventListener("click", () => describeStorage(about));
  document.getElementById("licences").addEventListener("click", async () => save(new Blob([await unpacked("licences")]), "开源许可.txt"));
  if (build.hosted) {
    keepOffline = setUpOffline(document.getElementById("offline"));
    engine.started.then(() => setTimeout(() => queue.then(keepOffline), IDLE_MILLISECONDS));
  }
  const paths = await storedPaths().catch(() => []);
  if (paths.length) askToPersist();
  about.dataset.role = "referee";
  entered("referee", paths.some((path) => path.startsWith("/data/library/")));
}
