// Asking Python, wherever host.js finds it.

import { save } from "./dom.js";
import { send } from "./host.js";
import { Refusal } from "./refusal.js";

export { Refusal };
export { stored } from "./dom.js";

const MAX_FILE_MEGABYTES = 90; // as base64, just under the largest request

/** GET, or POST if there is a body. Throws a Refusal for anything but a result. */
export async function request(path, body) {
  const response = await send(path, body);
  if (response.ok) return response;
  throw new Refusal((await response.json()).error);
}

export const getJson = async (path, body) => (await request(path, body)).json();
export const getHtml = async (path, body) => (await request(path, body)).text();

export const download = async (path, name) => save(await (await request(path)).blob(), name);

/** A chosen file as requests carry it. */
export function encodeFile(file) {
  return new Promise((resolve, reject) => {
    const refuse = (message, hint) => reject(new Refusal({ message: `${file.name} ${message}`, hint }));
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
      return refuse(`超过了 ${MAX_FILE_MEGABYTES} MB。`, "请确认没有选错，或分成几份。");
    }
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => refuse("读不出来。", "请确认它是文件而不是文件夹，且没有被别的程序占用。");
    reader.readAsDataURL(file);
  });
}

let demo;
export async function demoValues() {
  demo ??= await getJson("/page/demo");
  return demo;
}
