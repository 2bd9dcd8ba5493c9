// Links, and pages with a level inside.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { PAGE, Profile, desktop } from "./tab.js";

const [COPY_A_LINK, SAVE_AS_A_PAGE] = [2, 3];
const linkTo = (text) => `#name=theirs&level=${gzipSync(text).toString("base64url")}`;

test("a link opens the same level on the same seed in a fresh profile", async (t) => {
  const tab = await (await Profile.of(t)).open("#scenario=garden&seed=18446744073709551615");
  await tab.drawAWall(500);
  await tab.fileMenu(COPY_A_LINK);
  await tab.page.waitForSelector("#notice[open]");
  const link = await tab.page.inputValue("#offered");
  await tab.page.click("#close");
  const level = await tab.level();

  const other = await (await Profile.of(t)).open(link);
  assert.equal(await other.level(), level);
  assert.match(desktop(["run", await other.download(() => other.keys("v")), "--seconds=0"]), /seed 18446744073709551615/);
});

test("opening a link replaces no work, and its own changes are there when it is opened again", async (t) => {
  const profile = await Profile.of(t);
  const first = await profile.open(linkTo("# The first."));
  await first.drawAWall(500);
  const mine = await first.level();
  await first.page.close();

  const second = await profile.open(linkTo("# The second."));
  assert.doesNotMatch(await second.level(), /walls/);
  await second.drawAWall(700);
  await second.page.close();
  assert.equal(await (await profile.open(linkTo("# The first."))).level(), mine);
});

test("a saved page has its own changes again under another file name", async (t) => {
  const profile = await Profile.of(t);
  const teacher = await profile.open(linkTo("# Homework."));
  const saved = await teacher.download(() => teacher.fileMenu(SAVE_AS_A_PAGE));
  writeFileSync(profile.path("hw (1).html"), readFileSync(saved));
  await (await profile.open(pathToFileURL(saved).href)).drawAWall(500);
  assert.match(await (await profile.open(pathToFileURL(profile.path("hw (1).html")).href)).level(), /walls = /);
});

test("a link that is cut short, too large or wrong is refused with its cause", async (t) => {
  const profile = await Profile.of(t);
  for (const [link, words] of [[linkTo("ant.count = 3").slice(0, -6), /cut short/], [linkTo("#".repeat(200 << 20)), /4 MiB/]]) {
    const tab = await profile.open(link);
    assert.match(await tab.page.textContent("#notice[open]"), words);
    await tab.page.close();
  }
  const tab = await profile.open();
  for (const link of ["#scenario=gardn", "#lesson=99", "#seed=-1", linkTo("base = '/etc/passwd'")]) {
    await tab.page.evaluate((hash) => (location.hash = hash), link);
    await tab.waitForTitle("error");
    await tab.page.evaluate(() => (location.hash = "scenario=empty"));
    await tab.waitForTitle("empty");
    assert.doesNotMatch(await tab.page.title(), /error/);
  }
});

test("a link works in a frame that may store nothing", async (t) => {
  const profile = await Profile.of(t);
  const frame = `<iframe sandbox="allow-scripts" width="1000" height="600" src="${PAGE}#lesson=2"></iframe>`;
  writeFileSync(profile.path("course.html"), frame);
  const page = await profile.context.newPage();
  await page.goto(pathToFileURL(profile.path("course.html")).href);
  await page.frameLocator("iframe").getByRole("status").filter({ hasText: "add-an-edge, 1 of 2 checks" }).waitFor({ state: "attached" });
});

test("a hostile `about` and state name stay text in a saved page, and in a page that is saved from that", async (t) => {
  const hostile = `</script></title><img src=x onerror=alert(1)><script>alert(2)</script><!-- $& \${x}`;
  const level = `about = '${hostile}'\nbase = 'empty'\nbug.count = 1\n[species.bug]\nstart = '${hostile}'\nstates.'${hostile}' = {}\n`;
  let address = `${linkTo(level)}&name=${encodeURIComponent("<img src=x>")}`;
  for (let generation = 0; generation < 3; generation++) {
    const profile = await Profile.of(t);
    profile.context.on("dialog", () => profile.faults.push("a script ran"));
    const tab = await profile.open(address);
    assert.equal(await tab.level(), level);
    assert.equal(await tab.page.locator("img").count(), 0);
    const saved = await tab.download(() => tab.fileMenu(SAVE_AS_A_PAGE));
    assert.doesNotMatch(readFileSync(saved, "utf8"), /onerror|alert\(/);
    address = pathToFileURL(saved).href;
    await profile.context.close();
  }
});

test("the page is at most 8 MB", () => {
  assert.ok(readFileSync(new URL(PAGE)).length <= 8e6);
});
