// The page's keys, mouse and touch, its frames, and its agreement with the desktop.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Profile, desktop, waitFor } from "./tab.js";

/** Where a point of a field of 640 × 480 is on the screen, with only the tallies open. */
const onField = (x, y) => [765 + (x - 320) * 1.293, 361 + (y - 240) * 1.293];

test("lesson 2 is solved by clicks and keys, outlasts a reload, and passes on the desktop", async (t) => {
  const tab = await (await Profile.of(t)).open();
  await tab.click([230, 19]);
  await tab.click([260, 67]);
  await tab.waitForTitle("add-an-edge, 1 of 2 checks");
  await tab.drag([238, 465], [238, 617]);
  for (const line of ["I see a spider", "look_for('spider', 60).any()"]) {
    await tab.type(line);
    await tab.keys("Enter");
  }
  await tab.waitForTitle("2 of 2 checks");

  await tab.reload();
  await tab.waitForTitle("add-an-edge, 2 of 2 checks");
  const file = await tab.handIn("Learner A");
  assert.match(file, /add-an-edge-Learner-A.toml$/);
  assert.match(desktop(["test", file]), /2 passed; 0 failed/);
  assert.match(readFileSync(file, "utf8"), /^answers = "add-an-edge"\nby = "Learner A"/m);
});

test("all nine lessons open, with the marks that the desktop gives", async (t) => {
  const tab = await (await Profile.of(t)).open();
  const names = [...desktop(["lessons"]).matchAll(/^\d {2}(\S+)/gm)].map(([, name]) => name);
  assert.equal(names.length, 9);
  for (const [place, name] of names.entries()) {
    await tab.page.evaluate((number) => (location.hash = `lesson=${number}`), place + 1);
    await tab.waitForTitle(name);
    await tab.waitForTitle("checks");
    const file = await (place === 0 ? tab.handIn("Learner A") : tab.download(() => tab.keys("Control+s")));
    const [, passed, all] = (await tab.page.title()).match(/(\d+) of (\d+) checks/);
    assert.throws(() => desktop(["test", file]), ({ stdout }) => stdout.includes(`${passed} passed; ${all - passed} failed`));
  }
});

test("every built-in scenario, and a file's text, give the desktop's figures and checksum", async (t) => {
  const profile = await Profile.of(t, {}, "--disable-3d-apis");
  const { page } = await profile.open();
  const run = (scenario, seconds) => page.evaluate(([a, b]) => antnest.run(a, { seed: 7, seconds: b }), [scenario, seconds]);
  const native = (name, seconds) => JSON.parse(desktop(["run", name, "--seed=7", `--seconds=${seconds}`, "--json"]));
  const names = [...desktop(["scenarios"]).matchAll(/^\S+/gm)].map(([name]) => name);
  assert.ok(names.length >= 13);
  for (const name of names) {
    const seconds = name === "swarm" ? 2 : 40;
    assert.deepEqual(await run(name, seconds), native(name, seconds), name);
  }
  writeFileSync(profile.path("ant.toml"), desktop(["machine", "ant"]));
  assert.deepEqual(await run(desktop(["machine", "ant"]), 40), native(profile.path("ant.toml"), 40));
  await assert.rejects(run("ant.sigth = 4", 1), /did you mean `ant.sight`/);
  await assert.rejects(run("classic", -1), /out of range/);
  await assert.rejects(run("ant.count = 100000\nworld.tiles = [3, 3]", 1), /the limit is 500000/);
  const deep = `[species.a]\nstart = 'a'\nstates.a.think = "${"-".repeat(990)}1"`;
  await assert.rejects(run(deep, 1), /the limit is 64/);
  await assert.rejects(run(`a = ${"[".repeat(100_000)}`, 1), /TOML/);
  assert.ok(await page.isVisible("#no-webgl"), "with no WebGL, the plain view says why it has no picture");
});

test("a slider that is held at its middle for three seconds stays at one value", async (t) => {
  const tab = await (await Profile.of(t)).open("#scenario=classic");
  await tab.keys("k");
  await tab.page.mouse.move(110, 176);
  await tab.settle();
  await tab.page.mouse.down();
  await tab.page.waitForTimeout(3000);
  await tab.page.mouse.up();
  await tab.settle();
  assert.match(await tab.level(), /ant.sight = 200\n/);
});

test("a paused page that nobody touches draws nothing, and a key wakes it", async (t) => {
  const profile = await Profile.of(t);
  await profile.context.addInitScript(() => {
    const draw = WebGL2RenderingContext.prototype.drawElements;
    window.draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...parts) {
      window.draws++;
      draw.apply(this, parts);
    };
  });
  const tab = await profile.open("#scenario=classic");
  const draws = () => tab.page.evaluate(() => window.draws);
  await tab.keys("Home");
  await waitFor("two seconds with no frame", async () => {
    const before = await draws();
    await tab.page.waitForTimeout(2000);
    return before > 0 && (await draws()) === before;
  });
  await tab.keys("Period");
  await tab.waitForTitle("paused at tick 1");
});

test("walls are drawn, undone and rewound, and pictures and plots are downloads", async (t) => {
  const tab = await (await Profile.of(t)).open("#scenario=classic&seed=1");
  await tab.drawAWall(500);
  assert.match(await tab.level(), /walls = /);
  await tab.keys("Control+z");
  assert.doesNotMatch(await tab.level(), /walls = /);
  await tab.keys("Home", "Period", "F5", "F1");
  await tab.waitForTitle("paused at tick 1");

  const picture = readFileSync(await tab.download(() => tab.keys("p")));
  assert.deepEqual([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)], ["PNG", 1280]);
  await tab.keys("c", "Equal", "Equal", "Equal", "Space");
  await waitFor("a plot", async () => {
    const save = await tab.download(() => tab.keys("v"));
    return JSON.parse(desktop(["run", save, "--seconds=0", "--json"])).counts["leaf.delivered"] > 9;
  });
  assert.match(readFileSync(await tab.download(() => tab.click([338, 122])), "utf8"), /leaf delivered/);
});

test("the vault is played with the keys in QWERTY's places", async (t) => {
  const tab = await (await Profile.of(t)).open("#scenario=vault&seed=1");
  // On AZERTY, the key in the place of W types Z.
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", key: "z", code: "KeyW" });
  await waitFor("the player to walk up", async () => {
    const save = await tab.download(() => tab.keys("v"));
    return desktop(["explain", save, "--id=1"]).match(/player 1 at \[70, (\d+)\]/)[1] < 280;
  });
});

test("a finger selects and pans, and two zoom with any tool", async (t) => {
  const profile = await Profile.of(t, { hasTouch: true });
  const tab = await profile.open();
  writeFileSync(profile.path("two.toml"), "base = 'empty'\nentities = [{ species = 'leaf', at = [420, 240] }]");
  await tab.upload(profile.path("two.toml"));
  await tab.waitForTitle("two");
  const session = await profile.context.newCDPSession(tab.page);
  const touch = async (...moments) => {
    for (const [number, points] of [...moments, []].entries()) {
      const type = number === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
      await tab.settle();
    }
  };
  const pinch = (gap) => [[765 - gap, 361], [765 + gap, 361]];
  await tab.keys("2");
  await touch(pinch(40).slice(0, 1), pinch(40), pinch(60), pinch(80));
  assert.equal((await tab.level()).match(/leaf/g).length, 1);
  await tab.keys("1");
  await touch([[500, 500]], [[500, 520]], [[500, 540]], [[500, 650]]);
  const [x, y] = onField(320 + 2 * 100, 240);
  await tab.page.touchscreen.tap(x, y + 130);
  await tab.waitForTitle("leaf 1");
});
