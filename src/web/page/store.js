// Bytes by key, in the browser's IndexedDB, which all the tabs of one site share. Only the program knows what they mean.
//
// The program can't wait for an answer, so it reads a copy that is held in memory. Its changes go to the database at
// once, all together or not at all, and the other tabs are then told which keys to read again.

import { fromCharacters } from "antnest/bytes.js";
import { setShown } from "antnest/dom.js";

const NAME = "antnest";
const TABLE = "bytes";
/** The keys that releases with no database kept in `localStorage`. The program reads those, and never changes them. */
const OLD_KEY = /^antnest(\/|:open:)/;
const TAB_KEY = "antnest:tab";

/** @type {Map<string, Uint8Array>} */
const copy = new Map();
/**
 * The keys whose bytes the database may not have yet, each with a token for its latest change.
 * @type {Map<string, object>}
 */
const unstored = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
let isFlushDue = false;
let wasRefused = false;
/** Whether the browser has promised not to clear the store by itself. Until it has been asked, this is undefined. */
let isLasting = /** @type {boolean | undefined} */ (undefined);

/**
 * A browser that forbids storage throws at the mere mention of it.
 * @template T
 * @param {() => T} use
 */
function unlessForbidden(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {() => void} onNews Called when another tab has changed something. */
export async function openTheStore(onNews) {
  for (const [key, text] of unlessForbidden(() => Object.entries(localStorage)) ?? []) {
    if (OLD_KEY.test(key)) {
      copy.set(key, fromCharacters(text));
    }
  }
  try {
    otherTabs = new BroadcastChannel(NAME);
    otherTabs.onmessage = ({ data }) => readAgain(data).then(onNews);
    await connect();
    await readAgain();
  } catch {
    // The first change will be refused, and that is when the user is told.
  }
  // A page that the browser has put to sleep misses what it is told.
  addEventListener("pageshow", ({ persisted }) => persisted && readAgain().then(onNews));
}

async function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  database = await resultOf(request);
}

/**
 * Brings the copy up to date, except where it has a later change of this tab's.
 * @param {string[]} [keys] If these are left out, all are read.
 */
async function readAgain(keys) {
  const table = database?.transaction(TABLE).objectStore(TABLE);
  if (!table) {
    return;
  }
  const known = [...copy.keys()].filter((key) => !OLD_KEY.test(key));
  const wanted = keys ?? [...known, ...(await resultOf(table.getAllKeys())).map(String)];
  const found = await Promise.all(wanted.map((key) => resultOf(table.get(key))));
  for (const [place, key] of wanted.entries()) {
    if (!unstored.has(key)) {
      setInTheCopy(key, found[place]);
    }
  }
}

/**
 * @param {string} key
 * @param {Uint8Array | undefined} bytes
 */
function setInTheCopy(key, bytes) {
  if (bytes) {
    copy.set(key, bytes);
  } else {
    copy.delete(key);
  }
}

/**
 * @param {string} key
 * @param {Uint8Array | undefined} bytes
 */
function change(key, bytes) {
  setInTheCopy(key, bytes);
  unstored.set(key, {});
  if (!isFlushDue) {
    isFlushDue = true;
    queueMicrotask(flush);
  }
}

/** Offers the database all that it lacks, which includes whatever it has refused before. */
function flush() {
  isFlushDue = false;
  const changes = [...unstored];
  const transaction = unlessForbidden(() => database?.transaction(TABLE, "readwrite"));
  const isBegun = unlessForbidden(() => {
    const table = transaction?.objectStore(TABLE);
    changes.forEach(([key]) => (copy.has(key) ? table?.put(copy.get(key), key) : table?.delete(key)));
    // This sends it on its way at once, so that it outlasts a reload in the next moment.
    transaction?.commit();
    return true;
  });
  if (!transaction || !isBegun) {
    unlessForbidden(() => transaction?.abort());
    noteRefusal(true);
    return;
  }
  transaction.onabort = () => noteRefusal(true);
  transaction.oncomplete = () => {
    changes.filter(([key, token]) => unstored.get(key) === token).forEach(([key]) => unstored.delete(key));
    noteRefusal(false);
    if (changes.some(([key]) => key.startsWith("works/"))) {
      void askToLast();
    }
    otherTabs?.postMessage(changes.map(([key]) => key));
  };
}

/** @param {boolean} isRefused */
function noteRefusal(isRefused) {
  wasRefused = isRefused;
  setShown("#unstored", isRefused && hasUnstoredWork());
}

/** Firefox puts this question to the user, so it waits until they have work to lose. */
async function askToLast() {
  if (isLasting === undefined) {
    isLasting = false;
    isLasting = (await unlessForbidden(() => navigator.storage.persist().catch(() => false))) ?? false;
  }
}

/** `Storage` in ../../workbench/host.rs reads this. */
export function storage() {
  if (!database || wasRefused) {
    return "refused";
  } else if (window !== window.top) {
    return "of-the-frame";
  } else if (location.protocol === "file:") {
    return "of-the-file";
  }
  return isLasting ? "lasting" : "of-the-site";
}

/** A mere visit leaves a bookmark, which is not worth a warning. */
export function hasUnstoredWork() {
  return [...unstored.keys()].some((key) => !key.startsWith("bookmarks/"));
}

/** @param {string} key */
export function get(key) {
  return copy.get(key);
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes These are in the program's memory, so they are copied.
 */
export function put(key, bytes) {
  change(key, bytes.slice());
}

/** @param {string} key */
export function remove(key) {
  change(key, undefined);
}

/** @param {string} folder */
export function keysIn(folder) {
  return [...copy.keys()].filter((key) => key.startsWith(folder));
}

/** @param {string} key */
export function sizeOf(key) {
  return copy.get(key)?.length ?? 0;
}

export function recallForTheTab() {
  return unlessForbidden(() => sessionStorage.getItem(TAB_KEY)) ?? undefined;
}

/** @param {string} text */
export function noteForTheTab(text) {
  unlessForbidden(() => sessionStorage.setItem(TAB_KEY, text));
}
