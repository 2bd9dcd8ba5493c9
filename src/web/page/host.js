// All that the program asks of the page. ../browser.rs declares these.

import { find } from "antnest/dom.js";

export { crash, noteWork } from "antnest/crash.js";
export { copyOrOffer, download, mayLoseDownloads } from "antnest/giving.js";
export { announce } from "antnest/notices.js";
export { copyLink, saveAsPage } from "antnest/share.js";
export { get, keysIn, noteForTheTab, put, recallForTheTab, remove, sizeOf, storage } from "antnest/store.js";

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The view changes once the program has finished the frame that it is in. */
export function askForThePlainView() {
  setTimeout(() => find("#to-plain", HTMLElement).click());
}

export function milliseconds() {
  return performance.now();
}

export function date() {
  return Date.now();
}

/** Lets the browser draw and hear. A timer would be slowed in a tab that is out of sight. */
export function breathe() {
  const channel = new MessageChannel();
  channel.port2.postMessage(null);
  return new Promise((resolve) => (channel.port1.onmessage = resolve));
}

/** @param {string} text */
export function log(text) {
  console.error(text);
}

export function chooseFiles() {
  find("#chooser", HTMLInputElement).click();
}

/** @param {boolean} isAFolder */
export function chooseFilesToJudge(isAFolder) {
  Object.assign(find("#judged", HTMLInputElement), { webkitdirectory: isAFolder }).click();
}

/**
 * By what a key types: the letter or the digit that QWERTY has in its place.
 * @type {Map<string, string>}
 */
const places = new Map();

addEventListener(
  "keydown",
  ({ key, code }) => {
    if (/^(Key|Digit).$/.test(code)) {
      places.set(key.toUpperCase(), code.slice(-1));
    }
  },
  { capture: true },
);

/** @param {string} letter */
export function placeOfKey(letter) {
  return places.get(letter);
}
