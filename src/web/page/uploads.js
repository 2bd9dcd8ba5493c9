// Reading the files that the user chooses or drops.

import { tell } from "antnest/notices.js";

const MOST_BYTES_OF_A_SAVE = 256 << 20;
/** The limit of a scenario, which is the largest of the other kinds. */
const MOST_BYTES = 4 << 20;

/** @typedef {{ name: string, bytes: Uint8Array }} Upload */

/**
 * One that can't be read is told of, and left out.
 * @param {File[]} files
 * @returns {Promise<Upload[]>}
 */
export async function readAll(files) {
  const uploads = [];
  for (const file of files) {
    const isASave = file.name.toLowerCase().endsWith(".save");
    if (isASave && file.size > MOST_BYTES_OF_A_SAVE) {
      tell(`${file.name} is too large, so it is left out. The page takes a save of up to 256 MiB.`);
      continue;
    }
    try {
      // Only so much is read as will show the program that it is too large.
      const start = file.slice(0, isASave ? undefined : MOST_BYTES + 1);
      uploads.push({ name: file.name, bytes: new Uint8Array(await start.arrayBuffer()) });
    } catch {
      tell(`${file.name} can't be read, so it is left out. Choose files, and not a folder.`);
    }
  }
  return uploads;
}
