// Laying out each part of the sheet, but for the answer.

import { element, fill, find, prose, setShown } from "antnest/dom.js";
import { entitle } from "antnest/notices.js";

/** @import { Button, Check, Machine, Request, Row, Sheet } from "./sheet.js" */

/** Each standing has a sign of its own shape, and words for whoever can't see that. */
const STANDINGS = {
  untried: ["☐", "Not checked yet:"],
  marking: ["…", "Being checked:"],
  passes: ["✓", "Passed:"],
  fails: ["✗", "Not passed yet:"],
};

/**
 * @param {Button} button
 * @param {Record<string, string | false>} [attributes]
 */
export function buttonFor({ label, request }, attributes = {}) {
  const purpose = request === null ? { "aria-disabled": "true" } : { "data-request": JSON.stringify(request) };
  return element("button", { ...purpose, ...attributes }, label);
}

/**
 * @param {string} text
 * @param {string} [style]
 */
function paragraph(text, style) {
  return element("p", { class: style }, ...prose(text));
}

/**
 * @param {string} tag
 * @param {string[]} lines
 */
function list(tag, lines) {
  return lines.length > 0 && element(tag, {}, ...lines.map((line) => element("li", {}, ...prose(line))));
}

/** @param {[string, Button | null]} warning */
export function warningFor([words, button]) {
  return element("div", { class: "aside warning" }, paragraph(words), button && buttonFor(button));
}

/** @param {Sheet} sheet */
export function drawTheParts(sheet) {
  fill("#title", [sheet.title]);
  entitle({ plain: `${sheet.title} - antnest` });
  fill("#message", [sheet.message]);
  fill("#problem", [sheet.problem]);
  setShown("#dismiss", Boolean(sheet.message ?? sheet.problem));
  drawTheTask(sheet);
  drawTheChecks(sheet);
  drawTheWorld(sheet);
  setShown("#machine-section", sheet.machine !== null);
  if (sheet.machine) {
    drawTheMachine(sheet.machine);
  }
  drawTheKeeping(sheet);
}

/** @param {Sheet} sheet */
function drawTheTask({ about, briefing, task_buttons }) {
  find("#task", HTMLElement).closest("section")?.toggleAttribute("hidden", !briefing && !about);
  fill("#task-title", [briefing ? "Task" : "About"]);
  fill("#task", [paragraph(briefing?.task ?? about), list("ol", briefing?.steps ?? [])]);
  fill("#hints", (briefing?.hints ?? []).map((hint) => element("div", { class: "aside" }, paragraph(`Hint: ${hint}`))));
  fill("#task-buttons", task_buttons.map((button) => buttonFor(button)));
}

/** @param {Sheet} sheet */
function drawTheChecks({ checks: { rows, caveats }, check_buttons }) {
  setShown("#checks-section", rows.length > 0);
  fill("#checks", [
    element("ul", {}, ...rows.map(itemFor)),
    element("div", { class: "buttons" }, ...check_buttons.map((button) => buttonFor(button))),
    ...caveats.map((caveat) => paragraph(caveat, "faint")),
  ]);
}

/**
 * @param {Check} check
 * @param {number} place
 */
function itemFor({ name, standing, is_hidden, why, can_be_watched }, place) {
  const [sign, words] = STANDINGS[standing];
  const watch = { label: "Show me", request: standing === "fails" ? { watch: place } : null };
  const facts = why && list("ul", why.facts);
  return element(
    "li",
    { class: standing },
    element("span", { class: "sign", "aria-hidden": "true" }, sign),
    element("span", { class: "unseen" }, words),
    " ",
    element("span", { id: `check-${place}` }, ...prose(name), is_hidden && " (hidden from learners)"),
    why && paragraph(why.advice, "advice"),
    facts && element("details", {}, element("summary", {}, "What happened"), facts),
    can_be_watched && buttonFor(watch, { "aria-describedby": `check-${place}` }),
  );
}

/**
 * @param {string} selector
 * @param {{ label: string, request: Request, is_chosen: boolean }[]} choices
 */
function drawChoices(selector, choices) {
  fill(selector, choices.map(({ label, request }) => element("option", { value: JSON.stringify(request) }, label)));
  const chosen = choices.findIndex(({ is_chosen }) => is_chosen);
  if (find(selector, HTMLSelectElement).selectedIndex !== chosen) {
    find(selector, HTMLSelectElement).selectedIndex = chosen;
  }
}

/** @param {Sheet} sheet */
function drawTheWorld({ world, creature }) {
  find("#picture", HTMLElement).style.aspectRatio = world.size.join(" / ");
  fill("#world-buttons", world.buttons.map((button) => buttonFor(button)));
  fill("#moment", prose(world.moment));
  fill("#clock", [world.clock]);
  fill("#facts", world.facts.map((fact) => element("li", {}, ...prose(fact))));
  fill("#warnings", world.warnings.map(warningFor));
  // A list must hold still while someone chooses from it.
  if (!world.is_playing || document.activeElement?.id !== "creature") {
    drawChoices("#creature", world.choices);
  }
  const passages = creature?.passages.flatMap(({ title, lines }) => [element("h3", {}, title), list("ul", lines)]);
  fill("#account", [creature && paragraph(creature.summary), ...(passages ?? [])]);
}

/** @param {Machine} machine */
function drawTheMachine({ species, all_species, picture, from_any_state, states }) {
  const choice = (/** @type {string} */ name) => ({ label: name, request: { show_the_machine_of: name }, is_chosen: name === species });
  drawChoices("#species", all_species.map(choice));
  const alt = `A diagram of the machine of ${species}. Its states and edges are listed next.`;
  const src = picture && `data:image/svg+xml,${encodeURIComponent(picture)}`;
  fill("#machine", [
    src && element("div", { class: "diagram" }, element("img", { alt, src })),
    from_any_state.length > 0 && element("div", {}, element("h3", {}, "Edges from any state"), list("ol", from_any_state)),
    ...states.map(({ name, about, company, actions, edges }) =>
      element(
        "div",
        {},
        element("h3", {}, `State ${name}`),
        element("p", {}, ...prose(about), " ", element("span", { class: "faint" }, `${company}.`)),
        list("ul", actions),
        paragraph(edges.length > 0 ? "Its edges, in order:" : "It has no edges of its own.", "faint"),
        list("ol", edges),
      ),
    ),
  ]);
}

/** @param {Row} row */
function rowFor({ button, note, is_open }) {
  const opener = buttonFor(button, { "aria-current": is_open && "true" });
  if (note) {
    opener.append(" ", element("span", { class: "faint" }, note));
  }
  return element("li", {}, opener);
}

/** @param {Sheet} sheet */
function drawTheKeeping({ keeping }) {
  fill("#keeping-title", [keeping.heading]);
  ["#handing", "#hand-in"].forEach((part) => setShown(part, keeping.author !== null));
  fill("#keeping-warning", [keeping.warning && warningFor([keeping.warning, null])]);
  fill("#keeping-buttons", keeping.buttons.map((button) => buttonFor(button)));
  fill("#keeping-notes", keeping.notes.map((note, place) => paragraph(note, place > 0 ? "faint" : undefined)));
  fill("#lessons", keeping.lessons.map(rowFor));
  fill("#works", keeping.works.map(rowFor));
  fill("#scenarios", keeping.scenarios.map(rowFor));
}
