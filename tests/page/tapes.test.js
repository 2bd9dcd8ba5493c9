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
  assert.match(await tab.page.textContent("#licences"), /Ubuntu Font Licence[^]*Apache License|Apache License[^]*Ubuntu Font Licence/i);
});
