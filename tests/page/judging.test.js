// A class's files, dropped on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Profile, REPOSITORY, desktop, waitFor } from "./tab.js";

const MORE = [541, 19];
const CLASS = [1028, 19];
const GRADEBOOK = [245, 171];
const CHOOSE_A_FOLDER = [200, 171];
const ZIP = path.join(REPOSITORY, "tests/page/class.zip");

/** Drops files or folders as the system would, through the browser's own handling of a drag. */
async function drop(tab, files) {
  const browser = await tab.page.context().newCDPSession(tab.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

test("a dropped zip gives the command line's gradebook, and a dropped folder joins it", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open(`${await profile.serve()}#lesson=2`);
  await tab.keys("Space");
  await drop(tab, [ZIP]);
  await tab.waitForTitle("4 of 4 learners marked");
  const gradebook = readFileSync(await tab.download(() => tab.click(GRADEBOOK)), "utf8");
  desktop(["mark", "2", ZIP, "--csv", profile.path("book.csv")]);
  assert.equal(gradebook, readFileSync(profile.path("book.csv"), "utf8").replaceAll(ZIP, "class.zip"));

  await drop(tab, [path.join(REPOSITORY, "resources/entries")]);
  await waitFor("the late files to be marked", async () => /(\d\d) of \1 learners marked/.test(await tab.page.title()));
});

test("a folder is chosen in a page that is opened from its file, where a dropped one can't be read", async (t) => {
  const tab = await (await Profile.of(t)).open("#lesson=2");
  await tab.keys("Space");
  await tab.click(MORE);
  await tab.click(CLASS);
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click(CHOOSE_A_FOLDER)]);
  await chooser.setFiles(path.join(REPOSITORY, "resources/lessons"));
  await tab.waitForTitle("18 of 18 learners marked");
});
