// Nothing is lost: not to a reload, another tab, a full storage, a lost graphics card or a crash.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Profile, REPOSITORY, desktop, waitFor } from "./tab.js";

const walls = (text) => text.match(/from = /g)?.length ?? 0;

test("a wall is there in a new tab after its own has crashed", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open();
  await tab.drawAWall(500);
  const session = await profile.context.newCDPSession(tab.page);
  await Promise.all([tab.page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);
  const next = await profile.open();
  assert.equal(walls(await next.level()), 1);
});

test("text that is typed just before a reload is there after it", async (t) => {
  const tab = await (await Profile.of(t)).open("#scenario=empty");
  await tab.keys("x");
  for (const word of ["one", "two", "three"]) {
    await tab.click([400, 500]);
    await tab.page.keyboard.insertText(word);
    await tab.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    await tab.reload();
    await tab.waitForTitle("a mistake in the text");
  }
  assert.match(await tab.level(), /# {3}onetwothree/);
});

test("what the page of an earlier release kept is there, and its link still leads to it", async (t) => {
  const { link, storage } = JSON.parse(readFileSync(path.join(REPOSITORY, "tests/saves/storage/page.json"), "utf8"));
  const profile = await Profile.of(t);
  const site = await profile.serve();
  await profile.context.addInitScript((old) => location.host && Object.assign(localStorage, old), storage);
  assert.equal(walls(await (await profile.open(site + link)).level()), 1);
  assert.match(await (await profile.open(site)).level(), /# Café[^]*picture = [^]*half typed/);
});

test("eight levels with a large picture each are all kept", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open();
  const level = "base = 'empty'\nbug.count = 1\n[species.bug]\nstart = 'a'\nstates.a = {}\nlook.sprite = 'dot.svg'";
  for (let number = 1; number <= 8; number++) {
    const picture = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><!--${`${number}`.repeat(1e6)}--></svg>`;
    writeFileSync(profile.path("dot.svg"), picture);
    writeFileSync(profile.path(`level${number}.toml`), level);
    await tab.upload(profile.path("dot.svg"), profile.path(`level${number}.toml`));
    await tab.waitForTitle(`level${number}`);
  }
  await tab.reload();
  await tab.waitForTitle("level8");
  assert.ok((await tab.level()).includes("38".repeat(1000)) && !(await tab.page.isVisible("#unstored")));
});

test("two tabs on one level keep each other's edits", async (t) => {
  const profile = await Profile.of(t);
  const one = await profile.open();
  await one.keys("Space");
  await one.drawAWall(500);
  const other = await profile.open();
  await Promise.all([one.drawAWall(600), other.drawAWall(700)]);
  await other.drawAWall(800);
  await one.drawAWall(900);
  for (const tab of [one, other]) {
    await waitFor("all five walls", async () => walls(await tab.level()) === 5);
  }
});

test("when the storage is full it says so and offers a download, and once there is room it stores the work", async (t) => {
  const profile = await Profile.of(t);
  const site = await profile.serve();
  const blank = await profile.context.newPage();
  const session = await profile.context.newCDPSession(blank);
  await session.send("Storage.overrideQuotaForOrigin", { origin: "http://localhost", quotaSize: 1 });
  const tab = await profile.open(site);
  await tab.drawAWall(500);
  assert.equal(walls(readFileSync(await tab.download(() => tab.page.click("#unstored button")), "utf8")), 1);

  await session.send("Storage.overrideQuotaForOrigin", { origin: "http://localhost" });
  await tab.click([700, 600]);
  await tab.drawAWall(600);
  await tab.page.waitForSelector("#unstored", { state: "hidden" });
  await tab.reload();
  assert.equal(walls(await tab.level()), 2);
});

test("when the storage is forbidden, it says so and offers a download", async (t) => {
  const profile = await Profile.of(t);
  await profile.context.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("refused", "SecurityError"); } });
    }
  });
  const tab = await profile.open();
  assert.ok(!(await tab.page.isVisible("#unstored")));
  await tab.drawAWall(500);
  assert.equal(walls(readFileSync(await tab.download(() => tab.page.click("#unstored button")), "utf8")), 1);
});

test("a lost WebGL context comes back with the world as it was", async (t) => {
  const tab = await (await Profile.of(t)).open("#scenario=vault&seed=1");
  await tab.keys("Home");
  const ground = () => tab.page.screenshot({ clip: { x: 400, y: 100, width: 500, height: 400 } });
  const before = await ground();
  const old = await tab.page.$("canvas");
  await old.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await waitFor("a new canvas", () => old.evaluate((canvas) => !canvas.isConnected));
  await waitFor("the same picture", async () => (await ground()).equals(before));
  await tab.keys("Period");
  await tab.waitForTitle("paused at tick 1");
});

test("after a panic, it says why and offers the work", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open(`file://${REPOSITORY}target/web/clumsy.html#seed=7`);
  await tab.page.waitForSelector("#crash");
  assert.match(await tab.page.textContent("#why"), /clumsy.rs[^]*it tripped/);
  assert.match(readFileSync(await tab.download(() => tab.page.click("#crash .rescue")), "utf8"), /clumsy/);
  assert.ok(profile.faults.every((fault) => /unreachable/.test(fault)));
  profile.faults.length = 0;
});

test("a desktop save opens in the page, and goes on as it would have", async (t) => {
  const profile = await Profile.of(t);
  const save = profile.path("mine.save");
  desktop(["run", "colony", "--seed=3", "--seconds=20", "--save", save]);
  const tab = await profile.open();
  await tab.upload(save);
  await tab.waitForTitle("colony");
  await tab.keys("Home", "Period", "Period", "Period");
  await tab.waitForTitle("paused at tick 603");
  const checksum = (...words) => JSON.parse(desktop(["run", ...words, "--json"])).checksum;
  assert.equal(checksum(await tab.download(() => tab.keys("v")), "--seconds=0"), checksum(save, "--seconds=0.1"));
});

test("files that are chosen together find each other, and are kept together", async (t) => {
  const profile = await Profile.of(t);
  const files = {
    "base.toml": "walls = [{ from = [9, 9], to = [9, 90] }]",
    "top.toml": "base = 'base.toml'\nbug.count = 1\n[species.bug]\nstart = 'a'\nstates.a = {}\nlook.sprite = 'dot.svg'",
    "dot.svg": "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='1'/></svg>",
  };
  Object.entries(files).forEach(([name, text]) => writeFileSync(profile.path(name), text));
  const tab = await profile.open();
  await tab.upload(...Object.keys(files).map((name) => profile.path(name)));
  await tab.waitForTitle("top");
  await tab.drawAWall(500);
  await tab.reload();
  const level = await tab.level();
  assert.ok(walls(level) === 2 && level.includes("base = 'classic'") && level.includes("picture = "), level);
});

test("every released file opens, and no damaged one causes a panic", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open();
  await tab.keys("m");
  const saves = path.join(REPOSITORY, "tests/saves");
  for (const name of readdirSync(saves, { recursive: true }).filter((name) => /\.(toml|save)$/.test(name))) {
    const whole = readFileSync(path.join(saves, name));
    for (const [bytes, isGood] of [[whole.subarray(0, whole.length >> 1), false], [whole, true]]) {
      const files = [{ name: path.basename(name), mimeType: "text/plain", buffer: bytes }];
      await tab.page.setInputFiles("#chooser", files);
      await waitFor("the file to be taken", () => tab.page.$eval("#chooser", (chooser) => chooser.value === ""));
      await tab.settle();
      assert.doesNotMatch(await tab.page.title(), isGood ? /error|stopped/ : /stopped/, name);
    }
  }
});
