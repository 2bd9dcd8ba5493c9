// Files that are chosen to be judged.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Profile, waitFor } from "./tab.js";

const walker = (action) => `[species.walker.states.walking]\nthink = ["${action}"]`;

test("a class is marked, a failure is watched, and the gradebook is a download", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open("#lesson=1");
  writeFileSync(profile.path("idle.toml"), walker("stop()"));
  writeFileSync(profile.path("quick.toml"), walker("step(facing() * 40)"));
  await tab.click([1124, 19]);
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click([85, 112])]);
  await chooser.setFiles([profile.path("idle.toml"), profile.path("quick.toml")]);
  await waitFor("the failure to be watched", async () => {
    await tab.click([64, 220]);
    return (await tab.page.title()).includes("watching");
  });
  const gradebook = readFileSync(await tab.download(() => tab.click([210, 112])), "utf8");
  assert.match(gradebook, /idle.*,0.*\n.*quick.*,1/);
});
