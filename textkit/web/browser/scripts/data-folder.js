// Python's data folder, as the changes that go to and from the browser's storage.
// A change is a file's path with its { bytes, time }, or with null where the file is gone.

import { DATA } from "./python.js";

export function dataFolder(FS) {
  const times = new Map();

  function* filesIn(folder) {
    for (const name of FS.readdir(folder).filter((name) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      if (FS.isDir(FS.stat(path).mode)) yield* filesIn(path);
      else yield path;
    }
  }

  const timeOf = (path) => Number(FS.stat(path).mtime);

  /** Dated a little before its writing, a file shows the next one however coarse the clock. */
  function settle(path, time) {
    FS.utime(path, time - 1000, time - 1000);
    times.set(path, timeOf(path));
  }

  function apply(changes) {
    for (const [path, file] of changes) {
      if (file) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, file.bytes, { canOwn: true });
        settle(path, file.time);
      } else if (times.delete(path)) FS.unlink(path);
    }
  }

  function changes() {
    const found = new Map([...times.keys()].map((path) => [path, null]));
    for (const path of filesIn(DATA)) {
      const time = timeOf(path);
      if (time === times.get(path)) {
        found.delete(path);
        continue;
      }
      found.set(path, { bytes: FS.readFile(path), time });
      settle(path, time);
    }
    for (const [path, file] of found) if (!file) times.delete(path);
    return found;
  }

  return { apply, changes };
}
