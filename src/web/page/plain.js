// The plain view: it lays out the program's sheet, and sends back what the user asks for. It decides nothing.

import { unpack } from "antnest/bytes.js";
import { element, fill, find } from "antnest/dom.js";
import { drawTheAnswer, listenToTheAnswer } from "antnest/plain-answer.js";
import { drawTheParts } from "antnest/plain-parts.js";
import { drawTheWords, listenToTheWords } from "antnest/plain-words.js";
import * as program from "antnest/program.js";

/**
 * The work that was last drawn.
 * @type {string | undefined}
 */
let work;

/** @param {import("./sheet.js").Request} wanted */
export function request(wanted) {
  program.request(JSON.stringify(wanted));
  if (!find("#plain", HTMLElement).hidden) {
    drawThePlainView();
  }
}

export function drawThePlainView() {
  /** @type {import("./sheet.js").Sheet} */
  const sheet = JSON.parse(program.sheet());
  const focused = document.activeElement;
  const heading = focused?.closest("#plain section")?.querySelector("h2");
  const isAnotherWork = work !== sheet.answer.work;
  const wasInUse = work !== undefined && focused?.closest("#plain");
  work = sheet.answer.work;

  drawTheParts(sheet);
  drawTheAnswer(sheet.answer, isAnotherWork);
  drawTheContents();
  if (isAnotherWork) {
    document.querySelectorAll("#plain details").forEach((details) => details.removeAttribute("open"));
    find("#menu", HTMLDetailsElement).open = !sheet.briefing && !wasInUse;
    find("#author", HTMLInputElement).value = sheet.keeping.author ?? "";
    drawTheWords();
  }
  // Whoever was on something that has gone must not be thrown back to the top of the page.
  if (isAnotherWork && wasInUse) {
    goTo("#title");
  } else if (wasInUse && (!focused?.isConnected || focused.closest("[hidden]"))) {
    (heading ?? find("#title", HTMLElement)).focus({ preventScroll: true });
  }
}

function drawTheContents() {
  const headings = [...document.querySelectorAll("#plain section:not([hidden]) > h2")].slice(1);
  fill("#contents", headings.map((heading) => element("a", { href: `#${heading.id}` }, heading.textContent)));
}

/** @param {string} heading */
function goTo(heading) {
  find(heading, HTMLElement).focus({ preventScroll: true });
  find(heading, HTMLElement).scrollIntoView();
}

/** @param {MouseEvent} event */
function takeAClick(event) {
  const target = event.target instanceof Element ? event.target.closest("[data-request], #contents a") : null;
  if (target instanceof HTMLAnchorElement) {
    // What follows the page's `#` says which work is open, so these links must leave that alone.
    event.preventDefault();
    goTo(target.getAttribute("href") ?? "");
  } else if (target instanceof HTMLButtonElement) {
    const wanted = JSON.parse(target.dataset.request ?? "");
    request(wanted);
    // What these do is seen further down the page.
    if (wanted.watch !== undefined || wanted === "replay") {
      goTo("#world-title");
    } else if (wanted.inspect !== undefined) {
      goTo("#creature-title");
    }
  }
}

export function listenForThePlainView() {
  find("#licences", HTMLElement).addEventListener("toggle", showTheLicences, { once: true });
  find("#plain", HTMLElement).addEventListener("click", takeAClick);
  for (const list of [find("#creature", HTMLSelectElement), find("#species", HTMLSelectElement)]) {
    list.addEventListener("change", () => request(JSON.parse(list.value)));
  }
  find("#picture", HTMLElement).addEventListener("click", (event) => request({ inspect_at: [event.offsetX, event.offsetY] }));

  const author = find("#author", HTMLInputElement);
  const handIn = () => request({ hand_in: author.value });
  find("#hand-in", HTMLElement).addEventListener("click", handIn);
  author.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      // Otherwise the same key would press the first button of any dialog that this opens.
      event.preventDefault();
      handIn();
    }
  });
  listenToTheAnswer((text) => request({ type: text }));
  listenToTheWords();
}

async function showTheLicences() {
  const licences = await unpack(find("#packed-licences", HTMLScriptElement).textContent ?? "", Infinity);
  find("#licences pre", HTMLElement).textContent = await licences.text();
}
