// The plain view's list of words, and its search.

import { element, fill, find, prose } from "antnest/dom.js";
import { copyOrOffer } from "antnest/giving.js";
import * as program from "antnest/program.js";

/** @import { Word } from "./sheet.js" */

/** How many of the words that a search finds are shown at once. The rest are folded away. */
const SHOWN = 5;

/** @param {Word[]} words */
function listOf(words) {
  const item = (/** @type {Word} */ { usage, about, example }) =>
    element(
      "li",
      {},
      element("b", {}, usage),
      element("p", {}, ...prose(about)),
      element(
        "p",
        { class: "spread" },
        element("span", { class: "faint" }, "Such as ", element("code", {}, example)),
        element("button", { "data-example": example, "aria-label": `Copy ${example}` }, "Copy"),
      ),
    );
  return element("ul", {}, ...words.map(item));
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function folded(title, ...content) {
  return element("details", {}, element("summary", {}, title), ...content);
}

export function drawTheWords() {
  const search = find("#search", HTMLInputElement).value.trim();
  /** @type {Word[]} */
  const words = JSON.parse(program.words_about(search));
  const sections = [...new Set(words.map(({ section }) => section))];
  const bySection = () => sections.map((title) => folded(title, listOf(words.filter(({ section }) => section === title))));
  const rest = words.slice(SHOWN);
  const found = () => [listOf(words.slice(0, SHOWN)), rest.length > 0 && folded(`${rest.length} more`, listOf(rest))];
  fill("#words", search ? found() : [folded("All the words", ...bySection())]);
  fill("#found", [search && `Words found: ${words.length || "none"}.`]);
}

export function listenToTheWords() {
  find("#search", HTMLElement).addEventListener("input", drawTheWords);
  find("#words", HTMLElement).addEventListener("click", async ({ target }) => {
    const example = target instanceof HTMLElement && target.dataset.example;
    if (example && (await copyOrOffer(example))) {
      document.querySelectorAll("#words button").forEach((button) => (button.textContent = button === target ? "Copied" : "Copy"));
      fill("#found", [`Copied ${example}`]);
    }
  });
}
