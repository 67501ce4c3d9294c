// What can go wrong with no server, in words.

import { Refusal } from "./refusal.js";

const NOT_STORED = "这次的改动没有记下，以前存的都还在。";
const WORDS = {
  cancelled: ["已取消。", "什么都没有改动。"],
  offline: ["要用的部分还没有下载到这台设备上。", "请连上网再试一次。"],
  moved: ["网站已经换成了新版本。", "请刷新页面；贴入的文字、对局和文库都还在。"],
  cut: ["这个文件不完整。", "请等它下载完再打开，或请对方重发一份。"],
  "too-old": ["这个浏览器太旧，运行不了。", "在 QQ 或微信里，请点右上角的“···”，选“用浏览器打开”；或换用新版的 Edge、Chrome、Safari。"],
  start: ["程序没能启动。", "请关掉别的标签页再刷新；还不行就换用新版的 Edge、Chrome 或 Safari。"],
  crash: ["程序中途停了，多半是内存不够。", `${NOT_STORED}请少给一些文字再试。`],
  full: ["浏览器的存储空间满了。", `${NOT_STORED}请先存一份备份，腾出空间后再试。`],
  "no-storage": ["这个浏览器不让页面保存东西。", "对局和文库存不下来。请退出无痕模式，或换一个浏览器；验帖、查格律和猜作者照常能用。"],
  unreadable: ["浏览器里存的对局和文库暂时读不出来。", "请关掉别的风云页面再刷新；它们没有被改动。"],
  busy: ["另一个标签页一直在改动对局或文库。", `${NOT_STORED}请只留一个页面再试。`],
};

export function trouble(code) {
  const [message, hint] = WORDS[code];
  return new Refusal({ code, message, hint });
}
