// A tape of another game, in the page.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { Profile, REPOSITORY } from "./tab.js";

test("a tape is stepped through, and the plain view says where to see one", async (t) => {
  const tab = await (await Profile.of(t)).open();
  await tab.upload(path.join(REPOSITORY, "tests/saves/duel-1.tape"));
  await tab.waitForTitle("paused at tick 0, legs 1");
  await tab.keys("Period", "Period");
  await tab.waitForTitle("paused at tick 2, legs 1");

  await tab.page.evaluate(() => (location.hash = "plain"));
  await tab.page.getByText("the plain view can't show a tape").waitFor();
});

test("the page carries the licences of its crates and its fonts", async (t) => {
  const { page } = await (await Profile.of(t)).open("#plain");
  await page.click("#licences summary");
  await page.getByText("Apache License").waitFor();
  assert.match(await page.textContent("#licences"), /Ubuntu Font Licence/i);
});
