// The program's parts, each gzipped: inside this very file, or beside the page and kept in the browser's cache.

import { fromBase64 } from "./base64.js";
import { trouble } from "./troubles.js";

const home = new URL(".", location.href);

export function buildOf(page) {
  const described = JSON.parse(page.getElementById("build").textContent);
  for (const part of Object.values(described.parts)) if (part.file) part.address = new URL(part.file, home).href;
  return described;
}

export const build = buildOf(document);
export const { parts } = build;

/** Those that have arrived. A part of the single file is still in base64. */
export const blobs = new Map();
const coming = new Map();
const arrived = new Map();
// There is none over plain HTTP, nor in some private windows.
export const cache = build.hosted ? globalThis.caches?.open(`fengyun ${home.pathname}`).catch(() => null) : null;

function embedded(name) {
  const holder = [...document.querySelectorAll("script[data-part]")].find(({ dataset }) => dataset.part === name);
  const blob = new Blob([holder?.textContent ?? ""]);
  if (blob.size !== 4 * Math.ceil(parts[name].size / 3)) throw trouble("cut");
  holder.remove();
  return blob;
}

async function downloaded({ address, size }) {
  const chunks = [];
  try {
    const reader = (await fetch(address)).body.getReader();
    for (let read = await reader.read(), total = 0; !read.done; read = await reader.read()) {
      chunks.push(read.value);
      arrived.set(address, (total += read.value.length));
    }
  } catch {
    throw trouble("offline");
  }
  const blob = new Blob(chunks);
  if (blob.size !== size) throw trouble("moved");
  return blob;
}

export async function cached(part) {
  const store = await cache;
  const kept = await store?.match(part.address);
  if (kept) return kept.blob();
  const blob = await downloaded(part);
  // With no room to keep it, it still serves this visit.
  await store?.put(part.address, new Response(blob)).catch(() => {});
  return blob;
}

async function obtain(name) {
  try {
    blobs.set(name, build.hosted ? await cached(parts[name]) : embedded(name));
  } catch (error) {
    coming.delete(name);
    throw error;
  }
}

export function load(names) {
  for (const name of names) if (!coming.has(name)) coming.set(name, obtain(name));
  return Promise.all(names.map((name) => coming.get(name)));
}

/** Take up every part that needs no download, so that the worker never looks for one of them on the network. */
export async function loadWhatIsHere() {
  const kept = new Set((await (await cache)?.keys())?.map(({ url }) => url));
  await load(Object.keys(parts).filter((name) => !build.hosted || kept.has(parts[name].address)));
}

/** In bytes: how much of these has come, and how much there is. */
export function progressOf(names) {
  const sum = (sizeOf) => names.reduce((total, name) => total + sizeOf(name), 0);
  return [sum((name) => (blobs.has(name) ? parts[name].size : (arrived.get(parts[name].address) ?? 0))), sum((name) => parts[name].size)];
}

export async function unpacked(name) {
  await load([name]);
  const blob = blobs.get(name);
  const packed = build.hosted ? blob : new Blob([fromBase64(await blob.text())]);
  return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}
