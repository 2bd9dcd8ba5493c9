// Taking in the files that the user chooses or drops.

import { tell } from "antnest/notices.js";
import { folder } from "antnest/resume.js";
import { read, write } from "antnest/store.js";

const MOST_BYTES = 256 << 20;
/** Anything larger than a scenario may be is refused before it can fill the storage. */
const MOST_STORED_BYTES = 4 << 20;

/** @typedef {{ name: string, bytes: Uint8Array }} Upload */

/**
 * Stores them, and returns the path of the one to open, if any is a level.
 * @param {File[]} files
 */
export async function takeIn(files) {
  const huge = files.find((file) => file.size > (file.name.endsWith(".save") ? MOST_BYTES : MOST_STORED_BYTES));
  if (huge) {
    tell(`${huge.name} is too large. The page takes a save of up to 256 MiB, and any other file of up to 4 MiB.`);
    return undefined;
  }
  const load = async (/** @type {File} */ file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  const uploads = await Promise.all(files.map(load)).catch(() => undefined);
  if (!uploads) {
    tell("That can't be read. Choose files, and not a folder.");
    return undefined;
  }
  const level = chiefOf(uploads.filter(({ name }) => !/\.(svg|png)$/i.test(name)));
  const place = level ? freeFolderFor(uploads) : folder;
  uploads.forEach(({ name, bytes }) => write(place + name, bytes));
  if (!level && uploads.length > 0) {
    tell(`The open level can now use this picture: look.sprite = "${uploads[0].name}"`);
  }
  return level && place + level.name;
}

/**
 * Only so much of each is read as will show that it is too large. One that can't be read is told of, and left out.
 * @param {File[]} files
 * @returns {Promise<Upload[]>}
 */
export async function readToJudge(files) {
  const uploads = [];
  for (const file of files) {
    try {
      uploads.push({ name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_STORED_BYTES).arrayBuffer()) });
    } catch {
      tell(`${file.name} can't be read, so it is left out.`);
    }
  }
  return uploads;
}

/**
 * The one that no other names, as its base or as a test's save.
 * @param {Upload[]} levels
 */
function chiefOf(levels) {
  const texts = levels.filter(({ name }) => !name.endsWith(".save")).map((it) => [it.name, new TextDecoder().decode(it.bytes)]);
  const isNamed = (/** @type {Upload} */ level) => texts.some(([name, text]) => name !== level.name && text.includes(level.name));
  return levels.find((level) => !isNamed(level)) ?? levels[0];
}

/**
 * Files that come together stay together, and none takes the place of the user's work.
 * @param {Upload[]} uploads
 */
function freeFolderFor(uploads) {
  for (let number = 1; ; number++) {
    const place = number === 1 ? "" : `copy-${number}/`;
    const isFree = (/** @type {Upload} */ { name, bytes }) => {
      const old = read(place + name);
      return !old || (old.length === bytes.length && old.every((byte, at) => byte === bytes[at]));
    };
    if (uploads.every(isFree)) {
      return place;
    }
  }
}
