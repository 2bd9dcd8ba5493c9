// The page's address, and a level as a link, or as a page with that link inside it.

import { pack, unpack } from "antnest/bytes.js";
import { find } from "antnest/dom.js";
import { copy, download } from "antnest/giving.js";
import { tell } from "antnest/notices.js";

/**
 * `Address` in ../../workbench/command.rs reads this.
 * @typedef {{ whole: string, is_of_a_saved_page?: boolean, scenario?: string, lesson?: string, text?: string,
 *   name?: string, seed?: string }} Address
 */

/** The limit of a scenario file. */
const MOST_BYTES = 4 << 20;
/** Firefox takes no longer address. */
const LONGEST_LINK = 1_000_000;

/** The page as it was before any script changed it. */
const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** The keys of an address that choose a view. They have no part in which work it opens. */
const VIEW = /^(plain|canvas)(=|$)/;

function keysOfTheAddress() {
  return location.hash.slice(1).split("&");
}

function linkToTheWork() {
  return keysOfTheAddress().filter((key) => !VIEW.test(key)).join("&");
}

export function viewInTheAddress() {
  return keysOfTheAddress().map((key) => key.match(VIEW)?.[1]).find(Boolean);
}

/** @param {string} view */
export function linkToTheView(view) {
  return `#${[view, linkToTheWork()].filter(Boolean).join("&")}`;
}

/**
 * What follows the `#`, or else what a saved page has in its place. If that can't be read, it is told of, and asks for nothing.
 * @returns {Promise<Address>}
 */
export async function readTheAddress() {
  const link = linkToTheWork();
  const fragment = link || (find("#start", HTMLScriptElement).textContent ?? "");
  const { scenario, lesson, level, name, seed } = Object.fromEntries(new URLSearchParams(fragment));
  try {
    const text = level === undefined ? undefined : await (await unpack(level, MOST_BYTES)).text();
    return { whole: `${location.pathname}#${fragment}`, is_of_a_saved_page: !link, scenario, lesson, text, name, seed };
  } catch (error) {
    tell(
      error instanceof RangeError
        ? "This link's level is larger than the limit of 4 MiB. Ask for a smaller one."
        : "This link has been cut short or changed, so its level can't be read. Ask for the whole link, or for the file.",
    );
    return { whole: `${location.pathname}#` };
  }
}

/**
 * It holds no character that means anything in HTML but `&`.
 * @param {string} name
 * @param {string} text
 * @param {string} seed
 */
async function fragmentFor(name, text, seed) {
  return new URLSearchParams({ name, seed, level: await pack(text) }).toString();
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} seed
 */
export async function copyLink(name, text, seed) {
  const hasAnAddress = ["http:", "https:", "file:"].includes(location.protocol);
  const link = `${hasAnAddress ? location.href.split("#")[0] : ""}#${await fragmentFor(name, text, seed)}`;
  if (link.length > LONGEST_LINK) {
    tell("This level is too large for a link. Give it as a page.");
    return;
  }
  if (!hasAnAddress) {
    tell("This page lies within another, and has no address of its own. For a link, put this after that of any antnest page.", link);
    return;
  }
  const news = (await copy(link)) ? "The link is copied." : "Copy this link.";
  const reach =
    location.protocol === "file:"
      ? "It names this page's file, so it works only on this computer. For others, give it as a page, from File in the full workbench."
      : "Whoever opens it gets a copy of their own.";
  tell(`${news} It holds the whole level and its seed. ${reach}`, link);
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} seed
 */
export async function saveAsPage(name, text, seed) {
  const page = /** @type {HTMLElement} */ (pristine.cloneNode(true));
  page.querySelector("#start")?.replaceChildren(await fragmentFor(name, text, seed));
  download(`${name}.html`, `<!doctype html>\n${page.outerHTML}`);
}
