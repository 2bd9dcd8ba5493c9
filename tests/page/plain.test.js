// The plain view, worked with only a keyboard at a phone's width, and audited in each of its states.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import axe from "axe-core";

import { Profile, REPOSITORY, desktop, waitFor } from "./tab.js";

const PHONE = { viewport: { width: 375, height: 667 } };
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];

/** Nothing may break WCAG 2.1 A or AA, and nothing may scroll sideways at 320 pixels. */
async function audit({ page }, state) {
  if (await page.evaluate(() => !window.axe)) {
    await page.addScriptTag({ content: axe.source });
  }
  const { violations } = await page.evaluate((values) => window.axe.run({ runOnly: { type: "tag", values } }), WCAG);
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`), [], state);

  const size = page.viewportSize();
  await page.setViewportSize({ ...size, width: 320 });
  const tooWide = await page.evaluate(() => {
    const parts = [document.documentElement, ...document.querySelectorAll("#plain :not(.unseen), dialog, dialog *")];
    const scrolls = (part) => part === document.documentElement || getComputedStyle(part).overflowX === "auto";
    const isTooWide = (part) => part.getBoundingClientRect().right > 321 || (scrolls(part) && part.scrollWidth > part.clientWidth);
    return parts.filter((part) => part.checkVisibility() && isTooWide(part)).map((part) => part.outerHTML.slice(0, 80));
  });
  assert.deepEqual(tooWide, [], state);
  await page.setViewportSize(size);
}

/** Presses Tab, or Shift and Tab, until the control of this name has the focus. */
async function tabTo({ page }, role, name) {
  const control = page.getByRole(role, { name, exact: true }).first();
  const way = () =>
    control.evaluate((it) => it !== document.activeElement && (it.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab"));
  for (let presses = 0, key = await way(); key; key = await way()) {
    assert.ok(presses++ < 100, `Tab does not reach ${name}`);
    await page.keyboard.press(key);
  }
}

async function press(tab, name) {
  await tabTo(tab, "button", name);
  await tab.page.keyboard.press("Enter");
}

/** Goes with the arrow keys to just after some words of the answer, and types there. */
async function typeAfter(tab, words, text) {
  const { page } = tab;
  await tabTo(tab, "textbox", "Your answer");
  const place = (await page.inputValue("#text")).indexOf(words) + words.length;
  const caret = () => page.$eval("#text", (field) => field.selectionStart);
  await page.keyboard.press("Control+End");
  while ((await caret()) > place) {
    await page.keyboard.press("ArrowUp");
  }
  for (let left = place - (await caret()); left > 0; left--) {
    await page.keyboard.press("ArrowRight");
  }
  await page.keyboard.type(text);
}

const says = ({ page }, selector, words) => page.locator(selector).filter({ hasText: words }).waitFor({ state: "attached" });
const focused = ({ page }) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

test("lesson 2 is finished with only a keyboard, on a phone, and passes on the desktop", async (t) => {
  const tab = await (await Profile.of(t, PHONE)).open("#lesson=2");
  assert.ok((await tab.page.locator("#task li").first().boundingBox()).y < 500, "the first step is on the first screen");
  await audit(tab, "as it opens");
  await press(tab, "Show a hint");
  await press(tab, "Check now");
  await says(tab, "#standing-aloud", "A spider was 50 pixels away");
  assert.equal(await focused(tab), "checks-title");
  await tab.keys("Tab", "Enter");
  assert.match(await tab.page.innerText("#checks"), /walker 1 stayed in walking/);
  await audit(tab, "with a hint and a failure's detail");

  await press(tab, "Show me");
  await says(tab, "#moment", "Paused at tick 15, with walker 1 in walking");
  await says(tab, "#account", "Ways out, in order");
  await audit(tab, "watching a check");
  await press(tab, "Back to your own level");
  await tabTo(tab, "searchbox", "Search for what a creature can do or ask, such as move or see");
  await tab.type("get_close_entity");
  assert.match(await tab.page.innerText("#words li"), /^look_for/);
  await audit(tab, "with a search");

  await typeAfter(tab, "check_conditions = [", `{ to = "hiding", reason = "eek", when = "look_for('spider', 60).an()" }`);
  await says(tab, "#standing-aloud", "Line 12 has a mistake");
  await audit(tab, "with a mistake");
  await press(tab, "Go to line 12");
  await tab.keys("ArrowRight", "ArrowRight", "y");
  await says(tab, "#standing-aloud", "Done!");
  await audit(tab, "done");

  await tabTo(tab, "textbox", "Your name. It goes into the file for your teacher, and into no link.");
  await tab.type("Learner A");
  assert.match(desktop(["test", await tab.download(() => tab.keys("Enter"))]), /2 passed; 0 failed/);
  await press(tab, "Copy a link to it");
  await tab.page.waitForSelector("#notice[open]");
  await audit(tab, "with a message and a dialog");
  await tab.keys("Escape");
  await press(tab, "Next lesson");
  assert.equal(await focused(tab), "title");
  await says(tab, "#title", "3. Put two edges in order");
});

test("lesson 7 is finished with only a keyboard, on a phone that has no WebGL", async (t) => {
  const tab = await (await Profile.of(t, PHONE, "--disable-3d-apis")).open();
  await audit(tab, "with the menu open");
  await press(tab, "7. Nest two states, and shout a warning");
  await typeAfter(tab, `50).any()"`, `, then = ["shout('walker', 300, 'danger')"]`);
  await says(tab, "#standing-aloud", "0 of 3 checks passed");
  await typeAfter(tab, `"after(3)" }]\n`, `[species.walker.states.calm]\nfirst = "walking"\n`);
  await tab.type(`check_conditions = [{ to = "hiding", reason = "warned", when = "hears('danger')" }]\n`);
  for (const state of ["walking", "resting"]) {
    await typeAfter(tab, `states.${state}]`, `\nwithin = "calm"`);
  }
  await says(tab, "#standing-aloud", "Done! 3 of 3 checks passed");

  await tabTo(tab, "combobox", "Choose one to inspect. That pauses the world.");
  await tab.keys("ArrowDown");
  const tick = async () => Number((await tab.page.innerText("#moment")).match(/Paused at tick (\d+), with walker/)[1]);
  const before = await tick();
  await press(tab, "Step");
  assert.deepEqual([await tick(), await focused(tab)], [before + 1, "Step"]);
  assert.ok(before > 0 && (await tab.page.isVisible("#no-webgl")), "the world runs, though it is not drawn");
  await audit(tab, "with a creature and a nested machine");
});

test("the rarer states pass the audit too, as does the wide layout", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open("#plain&lesson=8");
  await audit(tab, "with a machine on offer");
  await tab.page.click("text=Copy in the ant's machine");
  await tab.page.$$eval("#words details", (all) => all.forEach((details) => (details.open = true)));
  await audit(tab, "with a long answer and all the words");
  await tab.page.evaluate(() => (location.hash = "plain&lesson=99"));
  await says(tab, "#problem", "there is no lesson 99");
  await audit(tab, "with a problem");

  await profile.context.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  const forgetful = await profile.open("#plain&lesson=5");
  await forgetful.page.type("#text", "# Mine.\n");
  await forgetful.page.getByRole("button", { name: "Inspect guard 1" }).click();
  assert.ok(await forgetful.page.isVisible("#unstored"));
  await audit(forgetful, "with a warning, and no storage");

  const stopped = await profile.open(`file://${REPOSITORY}target/web/clumsy.html#plain&seed=7`);
  await stopped.page.waitForSelector("#crash");
  await audit(stopped, "after a crash");
  profile.faults = profile.faults.filter((fault) => !/unreachable/.test(fault));
});

test("the first link changes the view and back, with the work, a half-typed line and the moment", async (t) => {
  const tab = await (await Profile.of(t)).open("#lesson=2&seed=1");
  await tab.keys("Tab");
  assert.equal(await focused(tab), "to-plain");
  await tab.keys("Tab", "Home", "Period", "Period", "Shift+Tab", "Enter");
  await says(tab, "#moment", "Paused at tick 2");
  assert.match(tab.page.url(), /#plain&lesson=2&seed=1$/);
  await tab.page.type("#text", "half typed");
  await tab.page.click("#to-canvas");
  await tab.waitForTitle("paused at tick 2, 1 of 2 checks, a mistake in the text");
  await tab.keys("Period");
  await tab.page.evaluate(() => (location.hash = "plain&lesson=2&seed=1"));
  await says(tab, "#moment", "Paused at tick 3");
  await tab.reload();
  assert.match(await tab.page.inputValue("#text"), /^half typed#/);
});

test("an undo on the canvas never brings the plain view's text into another work", async (t) => {
  const tab = await (await Profile.of(t)).open("#plain&lesson=2");
  await tab.page.type("#text", "# Of lesson two");
  await tab.page.evaluate(() => (location.hash = "canvas&lesson=3"));
  await tab.waitForTitle("order-of-edges");
  await tab.page.evaluate(() => document.execCommand("undo"));
  await tab.page.evaluate(() => (location.hash = "plain&lesson=3"));
  await says(tab, "#title", "3. ");
  assert.doesNotMatch(await tab.page.inputValue("#text"), /Of lesson tw|add-an-edge/);
});

test("a phone that asks for the canvas can tap its way back, to a still world in which a tap picks a creature", async (t) => {
  const profile = await Profile.of(t, { ...PHONE, hasTouch: true, reducedMotion: "reduce" });
  const tab = await profile.open("#canvas&lesson=1");
  assert.ok(!(await tab.page.isVisible("#plain")));
  await tab.page.touchscreen.tap(100, 25);
  await says(tab, "#moment", "Paused at tick 0.");
  const { width, height } = await tab.page.locator("#picture").boundingBox();
  await tab.page.tap("#picture", { position: { x: width * 0.16, y: height / 2 } });
  await says(tab, "#account", "Walker 1 has been in walking");
});

test("curly quotes from a keyboard are typed straight, and a field's undo stays within its work", async (t) => {
  const tab = await (await Profile.of(t, PHONE)).open("#lesson=1");
  await typeAfter(tab, "think = [", "");
  for (const typed of ["“", "say(", "‘", "Hi", "’", ")", "”"]) {
    await tab.page.keyboard.insertText(typed);
  }
  assert.match(await tab.page.inputValue("#text"), /think = \["say\('Hi'\)"\]/);
  await tab.page.evaluate(() => (location.hash = "lesson=2"));
  await says(tab, "#title", "2. Add an edge");
  const starter = await tab.page.inputValue("#text");
  await tab.page.press("#text", "Control+z");
  assert.equal(await tab.page.inputValue("#text"), starter);
});

test("a mistake's message never covers the line that is being typed", async (t) => {
  const tab = await (await Profile.of(t, PHONE)).open("#lesson=7");
  await typeAfter(tab, "chance(0.2)\"", ", then = [");
  await tab.page.$eval("#lines div:nth-child(13)", (line) => scrollBy(0, line.getBoundingClientRect().bottom + 30 - innerHeight));
  // This leaves it to the page, as a phone's browser does.
  await tab.page.evaluate(() => (document.documentElement.style.scrollPadding = "0"));
  await tab.type("'");
  await says(tab, "#standing", "has a mistake");
  const [line, message] = await Promise.all(["#lines div:nth-child(13)", "#standing"].map((it) => tab.page.locator(it).boundingBox()));
  assert.ok(line.y + line.height <= message.y, `${line.y + line.height} is under ${message.y}`);
});

test("a level's own words stay text, in any script", async (t) => {
  const name = `蚁 <img src=x onerror=alert(1)> نمل ${"w".repeat(40)}`;
  const level = `about = '${name}'\nbase = 'empty'\nbug.count = 1\n[lesson]\ntask = '${name}'\n[species.bug]\nstart = '<i>蚁'\nstates.'<i>蚁' = {}\n`;
  const tab = await (await Profile.of(t, PHONE)).open(`#name=theirs&level=${gzipSync(level).toString("base64url")}`);
  assert.deepEqual([await tab.page.innerText("#title"), await tab.page.innerText("#machine h3")], [name, "State <i>蚁"]);
  await waitFor("the diagram", () => tab.page.$eval("#machine img", (picture) => picture.naturalWidth > 0));
  assert.equal(await tab.page.locator("img").count(), 1);
  await audit(tab, "with long words");
  assert.match(readFileSync(await tab.download(() => tab.page.click("#hand-in")), "utf8"), /<i>蚁/);
});
