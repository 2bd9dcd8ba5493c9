// A level as a link, or as a page with that link inside it.

import { pack, unpack } from "antnest/bytes.js";
import { download, find, tell } from "antnest/notices.js";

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

/**
 * What follows the `#`, or else what a saved page has in its place. If that can't be read, it is told of, and asks for nothing.
 * @returns {Promise<Address>}
 */
export async function readTheAddress() {
  const link = location.hash.slice(1);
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
  const link = `${location.href.split("#")[0]}#${await fragmentFor(name, text, seed)}`;
  if (link.length > LONGEST_LINK) {
    tell("This level is too large for a link. Give it as a page.");
    return;
  }
  let news = "The link is copied.";
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    news = "Copy this link.";
  }
  const reach =
    location.protocol === "file:"
      ? "It names this page's file, so it works only on this computer. For others, give it as a page."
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
