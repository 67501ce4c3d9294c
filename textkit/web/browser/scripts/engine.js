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
    this.stopped = new Promise((_, reject) => (this.reject = reject));
    this.stopped.catch(() => {});
    this.started = this.start().catch((error) => this.stop(error));
  }

  async start() {
    await Promise.all([load(build.start), loadWhatIsHere()]);
    const address = await scriptAddress();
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
    this.post({ parts });
  }

  post(message) {
    const fresh = [...blobs].filter(([name]) => !this.given.has(name));
    for (const [name] of fresh) this.given.add(name);
    this.worker.postMessage({ ...message, blobs: fresh });
  }

  /** What `promise` gives, unless the engine is stopped first. */
  until(promise) {
    return Promise.race([this.stopped, promise]);
  }

  async ask(address, body, changes) {
    await this.until(this.started);
    const answered = new Promise((resolve) => (this.resolve = resolve));
    this.post({ address, body, changes });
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
