// The user's files, in the browser's storage, which all the tabs of one site share.

import { digest, fromCharacters, toCharacters } from "antnest/bytes.js";
import { setShown } from "antnest/notices.js";

const PREFIX = "antnest/";

/**
 * What the storage has refused, by path. It is offered again after every change.
 * @type {Map<string, string>}
 */
const refused = new Map();

/**
 * Saves that have been opened, by path. They would soon fill the storage, and the user has their files.
 * @type {Map<string, Uint8Array>}
 */
const borrowed = new Map();

/**
 * A browser that forbids storage throws at the mere mention of it.
 * @template T
 * @param {() => T} use
 */
export function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
function stored(path) {
  return refused.get(path) ?? unlessRefused(() => localStorage.getItem(PREFIX + path)) ?? undefined;
}

/** @param {string} path */
export function read(path) {
  const text = stored(path);
  return text === undefined ? borrowed.get(path) : fromCharacters(text);
}

/** @param {string} path */
export function stamp(path) {
  const text = stored(path);
  return text === undefined ? borrowed.get(path)?.length : digest(text);
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function write(path, bytes) {
  if (path.endsWith(".save")) {
    borrowed.set(path, bytes.slice());
    return;
  }
  refused.set(path, toCharacters(bytes));
  offerAgain();
}

/** @param {string} path */
export function remove(path) {
  borrowed.delete(path);
  refused.delete(path);
  unlessRefused(() => localStorage.removeItem(PREFIX + path));
  offerAgain();
}

function offerAgain() {
  for (const [path, text] of refused) {
    unlessRefused(() => {
      localStorage.setItem(PREFIX + path, text);
      refused.delete(path);
    });
  }
  setShown("#unstored", hasUnstoredWork());
}

export function hasUnstoredWork() {
  return refused.size > 0;
}
