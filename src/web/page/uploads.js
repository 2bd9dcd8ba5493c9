// Reading the files that the user chooses or drops.

import { tell } from "antnest/notices.js";

/** A record of a game is a save or a tape. */
const MOST_BYTES_OF_A_RECORD = 256 << 20;
const MOST_BYTES_OF_A_ZIP = 128 << 20;
/** The limit of a scenario, which is the largest of the other kinds. */
const MOST_BYTES = 4 << 20;
const MOST_FILES_IN_A_FOLDER = 10_000;

/** @typedef {{ name: string, file: File }} Chosen A file in a folder has its path for its name. */
/** @typedef {{ name: string, bytes: Uint8Array }} Upload */

/**
 * @param {FileList | null} files
 * @returns {Chosen[]}
 */
export function chosen(files) {
  return [...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
}

/**
 * The files of a drop, with all that are in its folders. A browser empties a drop once its event is over, so this must
 * be called within that.
 * @param {DataTransfer} drop
 * @returns {Promise<Chosen[]>}
 */
export async function dropped(drop) {
  const items = [...drop.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Chosen[]} */
  const found = [];
  try {
    for (const { entry, file } of items) {
      if (entry?.isDirectory) {
        await addAllIn(entry, found);
      } else if (file) {
        found.push({ name: file.name, file });
      }
    }
  } catch (error) {
    // Chromium shows no dropped folder to a page that is opened from a file.
    const cause = error instanceof RangeError ? error.message : "this browser does not let the page look in it";
    tell(`That folder can't be read, as ${cause}. Choose it with the button under Class or Arena, or drop its files.`);
    return [];
  }
  return found;
}

/**
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} found
 */
async function addAllIn(entry, found) {
  if (found.length > MOST_FILES_IN_A_FOLDER) {
    throw new RangeError(`it has over ${MOST_FILES_IN_A_FOLDER} files`);
  }
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    found.push({ name: entry.fullPath.slice(1), file });
    return;
  }
  // A reader gives a folder's entries a batch at a time, and then an empty batch.
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const inner of batch) {
      await addAllIn(inner, found);
    }
  }
}

/**
 * One that can't be read is told of, and left out.
 * @param {Chosen[]} files
 * @returns {Promise<Upload[]>}
 */
export async function readAll(files) {
  const uploads = [];
  for (const { name, file } of files) {
    const isARecord = /\.(save|tape)$/i.test(name);
    if (isARecord && file.size > MOST_BYTES_OF_A_RECORD) {
      tell(`${name} is too large, so it is left out. The page takes a save or a tape of up to 256 MiB.`);
      continue;
    }
    try {
      // Only so much is read as will show the program that it is too large.
      const most = name.toLowerCase().endsWith(".zip") ? MOST_BYTES_OF_A_ZIP : MOST_BYTES;
      const start = file.slice(0, isARecord ? undefined : most + 1);
      uploads.push({ name, bytes: new Uint8Array(await start.arrayBuffer()) });
    } catch {
      tell(`${name} can't be read, so it is left out.`);
    }
  }
  return uploads;
}
