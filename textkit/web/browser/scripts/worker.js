// The worker: it holds Python, and answers one request at a time.

import { gunzipSync } from "fflate";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { loadPyodide } from "pyodide/pyodide.mjs";
import { dataFolder } from "./data-folder.js";
import { fromBase64 } from "./base64.js";
import { startPython } from "./python.js";

// A zip with nothing in it: the standard library comes compiled, among the parts.
const NO_LIBRARY = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));
const NOWHERE = "http://pyodide.invalid/";
const blobs = new Map();
// Parts that the page has unpacked ahead. Each is asked for at most once.
const ready = new Map();
let parts;
let started;

const fail = (cause, error) => postMessage({ failed: cause, detail: String(error) });

/** For a part that the page did not foresee. Python is waiting in `open`, so this cannot yield. */
function download(name) {
  const { address, size } = parts[name];
  postMessage({ downloading: name });
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch (error) {
    fail("offline", error);
    throw error;
  }
  if (request.response?.byteLength !== size) fail("moved", request.status);
  postMessage({ downloading: null });
  return new Uint8Array(request.response);
}

function bytesOf(name) {
  const bytes = ready.get(name);
  if (ready.delete(name)) return bytes;
  const blob = blobs.get(name);
  if (!blob) return gunzipSync(download(name));
  const reader = new FileReaderSync();
  return gunzipSync(parts[name].address ? new Uint8Array(reader.readAsArrayBuffer(blob)) : fromBase64(reader.readAsText(blob)));
}

async function start() {
  const compiled = await WebAssembly.compile(bytesOf("wasm"));
  // Pyodide would fetch its two files, and only logs a failure to link.
  self.fetch = async () => new Response(NO_LIBRARY);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = await WebAssembly.instantiate(compiled, imports).catch((error) => fail("start", error));
    return { instance, module: compiled };
  };
  const contents = JSON.parse(new TextDecoder().decode(bytesOf("contents")));
  const options = { createPyodideModule, indexURL: NOWHERE, packageBaseUrl: NOWHERE, lockFileContents: { info, packages: {} } };
  const python = await startPython(loadPyodide, options, contents, bytesOf);
  return { ...python, folder: dataFolder(python.FS) };
}

onmessage = async ({ data }) => {
  for (const [name, blob] of data.blobs ?? []) blobs.set(name, blob);
  for (const [name, bytes] of data.ready) ready.set(name, bytes);
  if (data.parts) {
    parts = data.parts;
    started = start();
    started.catch((error) => fail(error instanceof WebAssembly.CompileError ? "too-old" : "start", error));
  }
  if (!data.address) return;
  const { answer, folder } = await started;
  try {
    folder.apply(data.changes);
    postMessage({ ...answer(data.address, data.body), changes: folder.changes() });
  } catch (error) {
    fail("crash", error);
  }
};
