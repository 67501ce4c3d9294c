// The page's end of the worker. Stopping it loses nothing, since it never stores anything itself.

import { blobs, build, load, loadWhatIsHere, parts, unpacked } from "./parts.js";
import { trouble } from "./troubles.js";

async function scriptAddress() {
  const script = new Blob([await unpacked("worker")], { type: "text/javascript" });
  // Either kind of address hands the page's security policy on. A page opened from disk may use only the second.
  if (build.hosted) return URL.createObjectURL(script);
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(script);
  });
}

export class Engine {
  constructor() {
    /** The stamps of the stored files that the worker holds. */
    this.held = new Map();
    this.given = new Set();
    this.unpacked = new Set(["worker"]);
    this.stopped = new Promise((_, reject) => (this.reject = reject));
    this.stopped.catch(() => {});
    this.started = this.start().catch((error) => this.stop(error));
  }

  async start() {
    if (!globalThis.DecompressionStream) throw trouble("too-old");
    await Promise.all([load(build.start), loadWhatIsHere()]);
    const [address, ready] = await Promise.all([scriptAddress(), this.unpack(build.start)]);
    if (this.isStopped) return;
    this.worker = new Worker(address, { type: "module" });
    this.worker.onerror = () => this.stop(trouble(this.hasAnswered ? "crash" : "too-old"));
    this.worker.onmessage = ({ data }) => {
      if (data.failed) {
        console.warn(data.detail);
        this.stop(trouble(data.failed));
      } else if ("downloading" in data) this.downloading = data.downloading;
      else this.resolve(data);
    };
    this.post({ parts }, ready);
  }

  /** The browser does this several times as fast as the worker's script, and while Python is starting. */
  unpack(names) {
    const fresh = names.filter((name) => !this.unpacked.has(name));
    for (const name of fresh) this.unpacked.add(name);
    return Promise.all(fresh.map(async (name) => [name, await unpacked(name)]));
  }

  post(message, ready) {
    const fresh = [...blobs].filter(([name]) => !this.given.has(name));
    for (const [name] of fresh) this.given.add(name);
    this.worker.postMessage({ ...message, blobs: fresh, ready }, ready.map(([, bytes]) => bytes.buffer));
  }

  /** What `promise` gives, unless the engine is stopped first. */
  until(promise) {
    return Promise.race([this.stopped, promise]);
  }

  async ask(address, body, changes, needs) {
    await this.until(this.started);
    const ready = await this.until(this.unpack(needs));
    const answered = new Promise((resolve) => (this.resolve = resolve));
    this.post({ address, body, changes }, ready);
    const answer = await this.until(answered);
    this.hasAnswered = true;
    return answer;
  }

  stop(error) {
    this.isStopped = true;
    this.worker?.terminate();
    this.reject(error);
  }
}
