// Coming back to the open level after a reload or a crash.
//
// A tab comes back to whatever it had open. A new tab does so too if its address asks for nothing. Otherwise it gets what
// the link or the saved page holds, or the user's own changed copy of that.

import { digest } from "antnest/bytes.js";
import { stamp, unlessRefused } from "antnest/store.js";

/** @import { Request } from "antnest/share.js" */

/** The storage's key for this page with this start. */
let key = "";
let hasAStart = false;
/** Which opening the start was. */
let firstOpening = 0;
/** The folder of the open level, with its slash. */
export let folder = "";

/**
 * Opens a start, or what has become of it.
 * @param {string} start
 * @param {Request} request What the start itself asks for.
 * @param {(request: Request) => number} open
 * @param {boolean} mayBeAReload
 */
export function begin(start, request, open, mayBeAReload) {
  key = `antnest:open:${digest(`${location.pathname}#${start}`)}`;
  hasAStart = start !== "";
  const inThisTab = mayBeAReload ? recall(() => sessionStorage) : undefined;
  const lasting = recall(() => localStorage);
  const opening = open(inThisTab ?? lasting ?? request);
  firstOpening = inThisTab && inThisTab.scenario !== lasting?.scenario ? -1 : opening;
}

/**
 * @param {() => Storage} storage
 * @returns {Request | undefined}
 */
function recall(storage) {
  const request = unlessRefused(() => JSON.parse(storage().getItem(key) ?? ""));
  const isGone = request?.scenario?.includes(".") && stamp(request.scenario) === undefined;
  return isGone ? undefined : request;
}

/**
 * @param {string | undefined} scenario A built-in name or a path. A level that is in no file has neither.
 * @param {string} seed
 * @param {number} opening
 */
export function noteLevel(scenario, seed, opening) {
  folder = scenario?.slice(0, scenario.lastIndexOf("/") + 1) ?? "";
  const note = (/** @type {Storage} */ storage) =>
    scenario === undefined ? storage.removeItem(key) : storage.setItem(key, JSON.stringify({ scenario, seed }));
  unlessRefused(() => note(sessionStorage));
  if (!hasAStart || opening === firstOpening) {
    unlessRefused(() => note(localStorage));
  }
}

/** For when the level itself is what goes wrong. Its file stays. */
export function forget() {
  unlessRefused(() => [sessionStorage, localStorage].forEach((storage) => storage.removeItem(key)));
}
