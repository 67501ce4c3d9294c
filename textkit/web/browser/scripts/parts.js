// The program's parts, each gzipped: inside this very file, or beside the page and kept in the browser's cache.

import { gunzipSync } from "fflate";
import { fromBase64 } from "./base64.js";
import { trouble } from "./troubles.js";

export const build = JSON.parse(document.getElementById("build").textContent);
export const { parts } = build;
const home = new URL(".", location.href);
for (const part of Object.values(parts)) if (part.file) part.address = new URL(part.file, home).href;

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

async function downloaded(name) {
  const { address, size } = parts[name];
  const chunks = [];
  try {
    const reader = (await fetch(address)).body.getReader();
    for (let read = await reader.read(), total = 0; !read.done; read = await reader.read()) {
      chunks.push(read.value);
      arrived.set(name, (total += read.value.length));
    }
  } catch {
    throw trouble("offline");
  }
  const blob = new Blob(chunks);
  if (blob.size !== size) throw trouble("moved");
  return blob;
}

async function cached(name) {
  const [store, { address }] = [await cache, parts[name]];
  const kept = await store?.match(address);
  if (kept) return kept.blob();
  const blob = await downloaded(name);
  // With no room to keep it, it still serves this visit.
  await store?.put(address, new Response(blob)).catch(() => {});
  return blob;
}

async function obtain(name) {
  try {
    blobs.set(name, build.hosted ? await cached(name) : embedded(name));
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
  return [sum((name) => (blobs.has(name) ? parts[name].size : (arrived.get(name) ?? 0))), sum((name) => parts[name].size)];
}

export async function unpacked(name) {
  await load([name]);
  const blob = blobs.get(name);
  return gunzipSync(build.hosted ? new Uint8Array(await blob.arrayBuffer()) : fromBase64(await blob.text()));
}
