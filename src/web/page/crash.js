// When the program can't start or go on: saying why, and rescuing the user's work.

import { find, setShown } from "antnest/dom.js";
import { download } from "antnest/giving.js";
import { hasUnstoredWork, noteForTheTab } from "antnest/store.js";

/** The level's text as it was last seen. It is held here so that it outlasts the program. */
let work = { name: "", text: "" };
export let hasStopped = false;

/**
 * @param {string} name
 * @param {string} text
 */
export function noteWork(name, text) {
  work = { name, text };
}

/**
 * Only the first cause is shown, as the others follow from it.
 * @param {string} why
 */
export function crash(why) {
  if (!hasStopped) {
    find("#why", HTMLElement).textContent = why;
    find("#plight", HTMLElement).textContent = hasUnstoredWork() ? "Download your work before you go on." : "Your work is not lost.";
    setShown("#crash .rescue", work.name !== "");
    stopOn("#crash");
  }
}

/** @param {string} why What the browser or the site lacks, and what to do. */
export function refuseToStart(why) {
  find("#refused", HTMLElement).textContent = `antnest can't start. ${why}`;
  stopOn("#refused");
}

/** @param {string} notice */
function stopOn(notice) {
  hasStopped = true;
  document.title = "antnest has stopped";
  ["#loading", "#plain", "#to-plain", "#stage"].forEach((part) => setShown(part, false));
  [notice, "#cover"].forEach((part) => setShown(part, true));
}

/**
 * Running out of memory or of stack ends the program with no panic. But any script's error comes here, such as an
 * extension's, so the program is asked how it is.
 * @param {() => boolean} isWhole
 */
export function watchForACrash(isWhole) {
  const look = (/** @type {unknown} */ error) => {
    const isATrap = error instanceof WebAssembly.RuntimeError && !error.stack?.includes("-extension://");
    // The program may be in the middle of a call that has led to the other script.
    setTimeout(() => hasStopped || ((isATrap || !isWhole()) && crash(String(error))));
  };
  addEventListener("error", ({ error }) => look(error));
  addEventListener("unhandledrejection", ({ reason }) => look(reason));
}

export function listenForRescues() {
  for (const button of document.querySelectorAll(".rescue")) {
    button.addEventListener("click", () => download(`${work.name}.toml`, work.text));
  }
  find("#reload", HTMLElement).addEventListener("click", () => location.reload());
  find("#afresh", HTMLElement).addEventListener("click", () => {
    noteForTheTab("");
    // The user may have a work of their own from any link, so this is one that nobody has opened before.
    location.hash = `scenario=empty&name=${Date.now()}`;
    location.reload();
  });
}
