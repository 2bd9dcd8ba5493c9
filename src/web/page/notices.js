// What the page says by itself, outside the workbench.

import { find, setShown } from "antnest/dom.js";

/**
 * @param {string} text
 * @param {string} [offered] A text to offer for copying.
 */
export function tell(text, offered) {
  find("#notice-text", HTMLElement).textContent = text;
  find("#offered", HTMLTextAreaElement).value = offered ?? "";
  find("#copied", HTMLElement).textContent = "";
  setShown("#offered", offered !== undefined);
  setShown("#copy", offered !== undefined);
  setShown("#arrived", false);
  if (!isTelling()) {
    find("#notice", HTMLDialogElement).showModal();
  }
}

export function isTelling() {
  return find("#notice", HTMLDialogElement).open;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let announcing;

/**
 * Beside the canvas, a screen reader hears the title once it has held for a moment.
 * @param {string} title
 */
export function announce(title) {
  document.title = title;
  clearTimeout(announcing);
  announcing = setTimeout(() => (find("#status", HTMLElement).textContent = title), 500);
}
