// What the page says by itself, outside the workbench, and the rescue of the user's work.

/** The level's text as it was last seen. It is held here so that it outlasts a crash of the program. */
let work = { name: "", text: "" };
let hasCrashed = false;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

/**
 * @param {string} selector
 * @param {boolean} isShown
 */
export function setShown(selector, isShown) {
  find(selector, HTMLElement).hidden = !isShown;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function noteWork(name, text) {
  work = { name, text };
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function rescueWork() {
  download(`${work.name}.toml`, work.text);
}

/**
 * Only the first cause is shown, as the others follow from it.
 * @param {string} why
 */
export function crash(why) {
  if (hasCrashed) {
    return;
  }
  hasCrashed = true;
  document.title = "antnest has stopped";
  find("#why", HTMLElement).textContent = why;
  setShown("#crash .rescue", work.name !== "");
  setShown("#loading", false);
  setShown("#crash", true);
  setShown("#cover", true);
}

export function uncover() {
  setShown("#cover", hasCrashed);
}

/**
 * @param {string} text
 * @param {string} [link] An address to offer for copying.
 */
export function tell(text, link) {
  find("#notice-text", HTMLElement).textContent = text;
  find("#link", HTMLInputElement).value = link ?? "";
  setShown("#link", link !== undefined);
  find("#notice", HTMLDialogElement).showModal();
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let announcing;

/**
 * A screen reader hears the title once it has held for a moment.
 * @param {string} title
 */
export function announce(title) {
  document.title = title;
  clearTimeout(announcing);
  announcing = setTimeout(() => (find("#status", HTMLElement).textContent = title), 500);
}
