// Talking to the server.

const TOKEN_KEY = "fengyun-token";
const MAX_FILE_MEGABYTES = 90; // as base64, just under the largest request
let token = stored((storage) => storage.getItem(TOKEN_KEY));

export class Refusal extends Error {
  constructor({ code, message, hint }) {
    super(message);
    Object.assign(this, { code, hint });
  }
}

/** Some browsers forbid storage; the token then lasts until the page is closed. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function setToken(value) {
  token = value;
  stored((storage) => (value ? storage.setItem(TOKEN_KEY, value) : storage.removeItem(TOKEN_KEY)));
}

/** GET, or POST if there is a body. Throws a Refusal for anything but a result. */
export async function request(path, body, bearer = token) {
  const headers = bearer ? { Authorization: `Bearer ${bearer}` } : {};
  const post = body && { method: "POST", body: JSON.stringify(body) };
  if (post) headers["Content-Type"] = "application/json";
  const response = await fetch(path, { headers, ...post }).catch(() => {
    const hint = "请确认启动窗口还开着；用手机的话，请确认连的是同一个 Wi-Fi。";
    throw new Refusal({ code: "unreachable", message: "连不上程序。", hint });
  });
  if (response.ok) return response;
  throw new Refusal((await response.json()).error);
}

export const getJson = async (path, body) => (await request(path, body)).json();
export const getHtml = async (path, body) => (await request(path, body)).text();

export async function download(path, name) {
  const href = URL.createObjectURL(await (await request(path)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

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
