// The build's steps that need the browser's own Python. It reads job.json and writes result.json.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";
import { ENVIRONMENT, TEMPLATES, startPython } from "./python.js";

const COMPILE = `
import py_compile, warnings
from pathlib import Path

warnings.simplefilter("ignore")
for path in list(Path("/app").rglob("*.py")):
    py_compile.compile(path, f"{path}c", doraise=True, optimize=2, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    path.unlink()
`;
const COMPILE_TEMPLATES = `
import sys

sys.path[:0] = "${ENVIRONMENT.PYTHONPATH}".split(":")
from textkit.web.browser.entry import use_compiled_templates

Path("${TEMPLATES}").mkdir()
use_compiled_templates("${TEMPLATES}")
from textkit.web.page.rendering import page_environment

for name in page_environment().list_templates(["html"]):
    page_environment().get_template(name)
`;

async function compile({ folder, templates }) {
  const pyodide = await loadPyodide({ env: { PYTHONOPTIMIZE: ENVIRONMENT.PYTHONOPTIMIZE } });
  pyodide.FS.mkdir("/app");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: resolve(folder) }, "/app");
  pyodide.runPython(COMPILE + (templates ? COMPILE_TEMPLATES : ""));
  return null;
}

/** The files that a fresh Python opens to answer these requests. */
async function trace({ files, requests }) {
  const opened = [];
  const contents = Object.fromEntries(Object.entries(files).map(([path, size]) => [path, [[path, size]]]));
  const read = (path) => opened.push(path) && new Uint8Array(readFileSync(`.${path}`));
  const { answer } = await startPython(loadPyodide, { stdLibURL: resolve("empty.zip") }, contents, read);
  for (const [address, body] of requests) {
    const { status, content } = answer(address, body && JSON.stringify(body));
    if (status !== 200) throw new Error(`${address}: ${new TextDecoder().decode(content)}`);
  }
  return opened;
}

const job = JSON.parse(readFileSync("job.json", "utf8"));
try {
  writeFileSync("result.json", JSON.stringify(await { compile, trace }[job.job](job)));
} catch (error) {
  console.error(error.message ?? error);
  process.exit(1);
}
