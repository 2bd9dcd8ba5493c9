// Keeping a canvas that works, and that takes only the keys and the focus which are meant for it.

import { find } from "antnest/dom.js";
import { isTelling } from "antnest/notices.js";
import * as program from "antnest/program.js";

/** How long to wait for a graphics card that has gone, before asking for it again. */
const RETRY_MILLISECONDS = 1000;
/** eframe makes this field, through which it takes typed text. */
const TEXT_AGENT = "body > input[type=text]";

/** Whether the canvas is only a picture of the world, within the plain view. */
let isAPicture = false;

function canvas() {
  return find("canvas", HTMLCanvasElement);
}

/** Puts a new canvas in the place of the old. Returns whether the browser could give that WebGL 2. */
export function renewTheCanvas() {
  const fresh = /** @type {HTMLCanvasElement} */ (canvas().cloneNode());
  // The first request for a context fixes its options. Smoothing is already in the shapes, and costs much in software.
  if (!fresh.getContext("webgl2", { antialias: false, alpha: false })) {
    return false;
  }
  canvas().replaceWith(fresh);
  fresh.addEventListener("webglcontextlost", async () => {
    while (!renewTheCanvas()) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
    await startDrawing();
  });
  return true;
}

/** It waits until the page can be seen, as eframe drops the textures of any frame that is hidden. */
export async function startDrawing() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
  await program.show(canvas());
  tame(find(TEXT_AGENT, HTMLInputElement));
}

/** @param {HTMLInputElement} agent */
function tame(agent) {
  // It asks for the focus as it loads, which would make a course's page jump to its frame.
  agent.inert = true;
  canvas().addEventListener("focus", () => (agent.inert = false));
  agent.tabIndex = -1;
  agent.setAttribute("aria-label", "Typing in the workbench");
  agent.setAttribute("autocorrect", "off");
  agent.spellcheck = false;
  // eframe cuts a word that is being composed at these places, and panics if an Android keyboard has put them past its end.
  Object.defineProperties(agent, { selectionStart: { value: null }, selectionEnd: { value: null } });
}

/** @param {boolean} asAPicture */
export function placeTheCanvas(asAPicture) {
  isAPicture = asAPicture;
  canvas().inert = asAPicture;
  find(asAPicture ? "#picture" : "#stage", HTMLElement).append(canvas());
  document.querySelector(TEXT_AGENT)?.toggleAttribute("inert", true);
}

export function focusTheCanvas() {
  if (!isAPicture) {
    canvas().focus({ preventScroll: true });
  }
}

export function listenForTheCanvas() {
  addEventListener("keydown", steerAKey, { capture: true });
  find("#notice", HTMLElement).addEventListener("close", focusTheCanvas);
  // eframe listens for these on the whole document, and takes any that are over the canvas, whatever lies between.
  for (const kind of ["mousemove", "pointerup", "touchmove", "touchend"]) {
    document.documentElement.addEventListener(kind, (event) => (isAPicture || isTelling()) && event.stopPropagation());
  }
}

/**
 * Tab is the browser's, unless the user is typing. Nothing has the focus at first, so that Tab leads to the first link.
 * Any other key is then meant for the canvas.
 * @param {KeyboardEvent} event
 */
function steerAKey(event) {
  if (event.key === "Tab") {
    if (event.target === canvas()) {
      event.stopPropagation();
    }
  } else if (event.target === document.body && !isAPicture && !["Shift", "Control", "Alt", "Meta"].includes(event.key)) {
    focusTheCanvas();
    if (!canvas().dispatchEvent(new KeyboardEvent(event.type, event))) {
      event.preventDefault();
    }
  }
}
