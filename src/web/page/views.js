// Choosing between the page's two views: the workbench on its canvas, and the plain view.

import { focusTheCanvas, placeTheCanvas } from "antnest/canvas.js";
import { find, setShown } from "antnest/dom.js";
import { entitle } from "antnest/notices.js";
import { drawThePlainView } from "antnest/plain.js";
import * as program from "antnest/program.js";
import { linkToTheView, viewInTheAddress } from "antnest/share.js";

/** With less room than this, in pixels, the canvas can't show a lesson beside its world. */
const LEAST_ROOM = { width: 800, height: 450 };

export let isPlain = false;
let canDraw = false;
/** Whether the user or their link has said which view they want. */
let isChosen = false;

/** A frame that is folded away has no size, which says nothing of the screen. */
function isNarrow() {
  return innerWidth > 0 && innerWidth < LEAST_ROOM.width;
}

/** @param {boolean} wantsPlain */
function show(wantsPlain) {
  isPlain = wantsPlain || !canDraw;
  program.set_plain(isPlain);
  document.documentElement.classList.toggle("plain", isPlain);
  setShown("#plain", isPlain);
  setShown("#to-plain", !isPlain);
  placeTheCanvas(isPlain);
  entitle();
  if (isPlain) {
    drawThePlainView();
  }
}

/** An address that names no view leaves it as it is. */
export function followTheAddress() {
  const view = viewInTheAddress();
  isChosen ||= view !== undefined;
  if (view !== undefined && (view === "plain") !== isPlain) {
    show(view === "plain");
  }
  find("#to-plain", HTMLAnchorElement).href = linkToTheView("plain");
  find("#to-canvas", HTMLAnchorElement).href = linkToTheView("canvas");
}

/** @param {"plain" | "canvas"} view */
function choose(view) {
  isChosen = true;
  show(view === "plain");
  if (isPlain) {
    find("#title", HTMLElement).focus();
  } else {
    focusTheCanvas();
  }
  try {
    history.replaceState(null, "", location.href.split("#")[0] + linkToTheView(view));
  } catch {
    // Some frames have no address to change. A reload there then chooses the view afresh.
  }
}

/** @param {boolean} hasWebGl */
export function showTheFirstView(hasWebGl) {
  canDraw = hasWebGl;
  ["#to-canvas", "#picture"].forEach((part) => setShown(part, canDraw));
  setShown("#no-webgl", !canDraw);
  const isLow = innerHeight > 0 && innerHeight < LEAST_ROOM.height;
  show((viewInTheAddress() ?? (isNarrow() || isLow ? "plain" : "canvas")) === "plain");
  followTheAddress();

  // Only the width counts from here on, as a tablet's keyboard takes height away.
  addEventListener("resize", () => !isChosen && !isPlain && isNarrow() && show(true));
  for (const view of /** @type {const} */ (["plain", "canvas"])) {
    find(`#to-${view}`, HTMLElement).addEventListener("click", (event) => {
      event.preventDefault();
      choose(view);
    });
  }
}
