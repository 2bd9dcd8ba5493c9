// The plain view's text field, with its numbered lines and what is said of it.

import { element, fill, find, prose, setShown } from "antnest/dom.js";
import { buttonFor, warningFor } from "antnest/plain-parts.js";

/** How long the typing must stop before a screen reader is told how the answer stands. */
const LULL_MILLISECONDS = 800;

/** In pixels. */
const ROOM_UNDER_THE_CARET = 24;

/**
 * What was last drawn.
 * @type {import("./sheet.js").Answer | undefined}
 */
let drawn;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let saying;

function field() {
  return find("#text", HTMLTextAreaElement);
}

/**
 * @param {import("./sheet.js").Answer} answer
 * @param {boolean} isAnotherWork
 */
export function drawTheAnswer(answer, isAnotherWork) {
  const { text, status, mistake_at } = answer;
  if (isAnotherWork) {
    // A field's own undo must not bring back another work's text.
    field().replaceWith(field().cloneNode());
  }
  if (field().value !== text) {
    const place = isAnotherWork ? 0 : field().selectionStart;
    field().value = text;
    field().setSelectionRange(place, place);
  }
  if (text !== drawn?.text || mistake_at?.line !== drawn.mistake_at?.line) {
    const line = (/** @type {string} */ words, /** @type {number} */ place) =>
      element("div", { class: place + 1 === mistake_at?.line && "at-fault" }, element("span", {}, words));
    fill("#lines", text.split("\n").map(line));
    field().scrollTop = 0;
  }
  field().setAttribute("aria-invalid", String(status.mood === "mistake"));

  const isDone = status.mood === "done";
  fill("#answer-title", [answer.heading]);
  fill("#offer", [answer.offer && warningFor(answer.offer)]);
  find("#standing", HTMLElement).className = status.mood;
  fill("#standing", prose(status.words));
  setShown("#to-mistake", mistake_at !== null);
  fill("#to-mistake", [mistake_at && `Go to line ${mistake_at.line}`]);
  fill("#standing-buttons", answer.status_buttons.map((button, place) => buttonFor(button, { class: isDone && place === 0 && "main" })));
  fill("#answer-buttons", answer.buttons.map((button) => buttonFor(button)));
  fill("#unfinished", answer.unfinished.map(warningFor));
  if (status.words !== drawn?.status.words) {
    sayAloud(["calm", "waiting"].includes(status.mood) ? "" : status.words.replaceAll("`", ""));
    uncoverTheCaret();
  }
  drawn = answer;
}

/** What is said of the text sticks to the foot of the screen, and must not cover the place where the user is typing. */
function uncoverTheCaret() {
  if (document.activeElement !== field()) {
    return;
  }
  const before = field().value.slice(0, field().selectionEnd).split("\n");
  const line = find("#lines", HTMLElement).children[before.length - 1];
  const letters = line.firstChild?.firstChild;
  const caret = new Range();
  if (letters) {
    caret.setStart(letters, 0);
    caret.setEnd(letters, before[before.length - 1].length);
  }
  const bottom = caret.getBoundingClientRect().bottom || line.getBoundingClientRect().bottom;
  const covered = bottom - find("#standing", HTMLElement).getBoundingClientRect().top;
  // A caret that is off the screen has been scrolled away from, on purpose.
  if (covered > 0 && bottom < innerHeight) {
    scrollBy(0, covered + ROOM_UNDER_THE_CARET);
  }
}

/** @param {string} words */
function sayAloud(words) {
  clearTimeout(saying);
  fill("#standing-aloud", []);
  saying = setTimeout(() => fill("#standing-aloud", [words]), LULL_MILLISECONDS);
}

/**
 * A phone's keyboard may curl a quote, though the field asks it not to. What is pasted is left as it is.
 * @param {InputEvent} event
 */
function straightenQuotes(event) {
  const straight = event.data?.replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"');
  if (event.inputType === "insertText" && straight !== undefined && straight !== event.data) {
    event.preventDefault();
    // Unlike a change of the field's value, this can be undone.
    document.execCommand("insertText", false, straight);
  }
}

/** @param {(text: string) => void} onTyping */
export function listenToTheAnswer(onTyping) {
  find("#editor", HTMLElement).addEventListener("input", () => {
    if (field().offsetParent !== null) {
      onTyping(field().value);
    } else {
      // A browser's own undo reaches this field while the canvas hides it, and by then another work may be open.
      field().value = drawn?.text ?? "";
    }
  });
  find("#editor", HTMLElement).addEventListener("beforeinput", straightenQuotes);
  find("#to-mistake", HTMLElement).addEventListener("click", () => {
    const place = drawn?.mistake_at?.units ?? 0;
    field().focus({ preventScroll: true });
    field().setSelectionRange(place, place);
    document.querySelector("#lines .at-fault")?.scrollIntoView({ block: "center" });
  });
}
