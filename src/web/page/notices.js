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

/** The canvas's title reports all that goes on, as it has no other way to. The plain view's holds still. */
const titles = { canvas: "antnest", plain: "antnest" };

/** @param {Partial<typeof titles>} [news] */
export function entitle(news) {
  const { canvas, plain } = Object.assign(titles, news);
  const title = find("#plain", HTMLElement).hidden ? canvas : plain;
  if (document.title !== title) {
    document.title = title;
  }
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let announcing;

/**
 * Beside the canvas, a screen reader hears the title once it has held for a moment.
 * @param {string} title
 */
export function announce(title) {
  entitle({ canvas: title });
  clearTimeout(announcing);
  announcing = setTimeout(() => (find("#status", HTMLElement).textContent = title), 500);
}
