// Finding, making and updating elements. Text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child What is neither a node nor a text is left out. */

/** Code of up to so many letters fits any screen, so it is never broken across lines. */
const SHORT_CODE = 22;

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
 * @param {string} tag
 * @param {Record<string, string | false | undefined>} attributes Those that have no text are left out.
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") {
      made.setAttribute(name, value);
    }
  }
  made.append(...nodesOf(children));
  return made;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flatMap((child) => (!child ? [] : [typeof child === "string" ? new Text(child) : child]));
}

/**
 * What stands between backticks is code.
 * @param {string} text
 */
export function prose(text) {
  const code = (/** @type {string} */ part) => element("code", { class: part.length <= SHORT_CODE && "short" }, part);
  return text.split("`").map((part, place) => (place % 2 === 1 ? code(part) : part));
}

/**
 * Makes an element's children like these, and changes only what differs. So the focus stays where it is, and so does a
 * screen reader.
 * @param {string} selector
 * @param {Child[]} children
 */
export function fill(selector, children) {
  update(find(selector, HTMLElement), nodesOf(children));
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function update(parent, wanted) {
  const present = [...parent.childNodes];
  present.slice(wanted.length).forEach((node) => node.remove());
  for (const [place, node] of wanted.entries()) {
    const old = present[place];
    if (!old) {
      parent.append(node);
    } else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      copyAttributes(node, old);
      update(old, [...node.childNodes]);
    } else if (!old.isEqualNode(node)) {
      old.replaceWith(node);
    }
  }
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  // Whether a `details` is open is the user's to say.
  to.getAttributeNames().forEach((name) => name === "open" || from.hasAttribute(name) || to.removeAttribute(name));
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) {
      to.setAttribute(name, value);
    }
  }
}
