// Starts Python on a file system that fills itself: a file's part is unpacked when the file is first opened.

export const DATA = "/data";
export const TEMPLATES = "/app/templates";
export const ENVIRONMENT = {
  PYTHONPATH: "/app/stdlib:/app/packages:/app/fengyun",
  // Docstrings are left out, and this tells the libraries so.
  PYTHONOPTIMIZE: "2",
  // Looking for plug-ins would import half of the standard library.
  PYDANTIC_DISABLE_PLUGINS: "__all__",
  // Only single characters are ever looked up.
  PYPINYIN_NO_PHRASES: "1",
};

/** `contents` lists each part's files as [path, size]. A part's bytes are those files end to end. */
function fillOnDemand(FS, contents, bytesOf) {
  const waiting = new Map();
  const folders = new Set();
  for (const [part, files] of Object.entries(contents)) {
    for (const [path] of files) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) FS.mkdirTree(folder);
      folders.add(folder);
      FS.create(path, 0o666);
      waiting.set(path, part);
    }
  }

  function unpack(part) {
    const bytes = bytesOf(part);
    let start = 0;
    for (const [path, size] of contents[part]) {
      waiting.delete(path);
      FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
    }
  }

  const open = FS.open;
  FS.open = (path, ...rest) => {
    if (waiting.has(path)) unpack(waiting.get(path));
    return open(path, ...rest);
  };
}

/** `options` say where Pyodide's own files are. */
export async function startPython(loadPyodide, options, contents, bytesOf) {
  const pyodide = await loadPyodide({
    ...options,
    env: { ...ENVIRONMENT },
    fsInit: (FS) => fillOnDemand(FS, contents, bytesOf),
  });
  pyodide.FS.mkdir(DATA);
  // Starting up makes many objects and no garbage, so frequent collections only cost time.
  pyodide.pyimport("gc").set_threshold(200_000);
  const entry = pyodide.pyimport("textkit.web.browser.entry");
  entry.use_compiled_templates(TEMPLATES);

  function answer(address, body) {
    const returned = entry.answer(DATA, address, body ?? "");
    const [status, type, content] = returned.toJs();
    returned.destroy();
    return { status, type, content };
  }

  return { FS: pyodide.FS, answer };
}
