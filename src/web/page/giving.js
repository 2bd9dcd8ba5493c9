// Giving the user a file or a text, even in a course's frame that forbids the usual ways.

import { find, setShown } from "antnest/dom.js";
import { isTelling, tell } from "antnest/notices.js";

/**
 * The cut or the copy that the browser is waiting on. Through that, any page may write to the clipboard.
 * @type {ClipboardEvent | undefined}
 */
let asked;

/** A sandbox drops a download with no sign, and a page can't see which rules its frame has. */
export function mayLoseDownloads() {
  const isSandboxedByItsSite = window.origin === "null" && location.protocol !== "file:";
  return window !== window.top || isSandboxedByItsSite;
}

/**
 * @param {string} name
 * @param {string | Uint8Array<ArrayBuffer>} content
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // Of several files that are given together, the first is the level.
  if (mayLoseDownloads() && !isTelling()) {
    const text = typeof content === "string" ? content : new TextDecoder().decode(content);
    const isText = /\.(toml|csv|svg)$/.test(name);
    const way = isText ? "Copy this text into a file of that name instead." : "Ask whoever made that page to allow them.";
    const doubt = "If no file came, the page round this one forbids downloads.";
    tell(`Your browser was asked to download ${name}. ${doubt} ${way}`, isText ? text : undefined);
    setShown("#arrived", true);
  }
}

/**
 * Returns whether the text is now on the clipboard.
 * @param {string} text
 */
export async function copy(text) {
  if (asked?.clipboardData && asked.eventPhase !== Event.NONE) {
    asked.clipboardData.setData("text/plain", text);
    asked.preventDefault();
    return true;
  }
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyAsAKeyWould(text);
  }
}

/**
 * This works where the clipboard's own interface is forbidden, for a moment after a click or a key.
 * @param {string} text
 */
function copyAsAKeyWould(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
  (isTelling() ? find("#notice", HTMLElement) : document.body).append(field);
  field.focus({ preventScroll: true });
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) {
    focused.focus({ preventScroll: true });
  }
  return isCopied;
}

/**
 * Text that has been cut is nowhere else, so if it can't be copied it is shown.
 * @param {string} text
 */
export async function copyOrOffer(text) {
  const isCopied = await copy(text);
  if (!isCopied) {
    tell("This browser does not let the page copy. Select this text, and copy it yourself.", text);
  }
  return isCopied;
}

export function listenForGiving() {
  for (const kind of /** @type {const} */ (["cut", "copy"])) {
    addEventListener(kind, (event) => (asked = event), { capture: true });
  }
  const offered = find("#offered", HTMLTextAreaElement);
  offered.addEventListener("focus", () => offered.select());
  find("#copy", HTMLElement).addEventListener("click", async () => {
    const isCopied = await copy(offered.value);
    find("#copied", HTMLElement).textContent = isCopied ? "Copied." : "It could not be copied. Select it, and copy it yourself.";
  });
  for (const button of ["#close", "#arrived"]) {
    find(button, HTMLElement).addEventListener("click", () => find("#notice", HTMLDialogElement).close());
  }
}
