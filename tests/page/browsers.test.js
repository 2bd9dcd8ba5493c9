// A learner's whole round in each of three browsers: alone in a tab, and in a course's frame.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BARE_FRAME, FRAME, siteOfACourse, siteOfThePage } from "./sites.js";
import { BROWSERS, Browser } from "./webdriver.js";

const EDGE = `{ to = "hiding", reason = "eek", when = "look_for('spider', 60).any()" }`;

/** A browser that can draw, and has the room, starts on the canvas. */
async function openPlainly(browser, address) {
  await browser.open(address);
  if (!(await browser.textOf("#plain"))) {
    await browser.press("#to-plain");
  }
}

async function solveLessonTwo(browser) {
  await browser.waitForText("#title", "2. Add an edge");
  await browser.run(() => {
    const field = document.querySelector("#text");
    field.focus();
    field.selectionStart = field.selectionEnd = field.value.indexOf("[]") + 1;
  });
  await browser.keys("#text", EDGE);
  await browser.waitForText("#standing", "Done!");
}

async function handIn(browser, name) {
  await browser.keys("#author", name);
  await browser.press("#hand-in");
}

for (const [name, kind] of Object.entries(BROWSERS)) {
  test(`in ${name}`, async (t) => {
    const browser = await Browser.of(t, kind);

    await t.test("a frame with no permissions says that it keeps nothing, and gives the answer as text", async (t) => {
      await openPlainly(browser, await siteOfACourse(t, BARE_FRAME));
      await solveLessonTwo(browser);
      await browser.waitForText("#unstored", "will be lost");
      await browser.waitForText("#keeping", "can't keep your edits");
      await handIn(browser, "Cy");
      await browser.waitForText("#notice", "If no file came");
      assert.ok((await browser.textOf("#offered")).includes(EDGE));
      await browser.press("#close");
      assert.equal(await browser.textOf("#notice"), "");
      await browser.waitForText("#keeping", "not downloaded");

      await openPlainly(browser);
      await browser.waitForText("#text", "check_conditions = []");
      assert.deepEqual(browser.files(), []);
    });

    await t.test("in the manual's frame, on another site, a lesson is edited, reloaded and downloaded", async (t) => {
      await openPlainly(browser, await siteOfACourse(t, FRAME));
      await solveLessonTwo(browser);
      await openPlainly(browser);
      await browser.waitForText("#text", EDGE);
      await handIn(browser, "Ann");
      assert.ok((await browser.download("add-an-edge-Ann.toml")).includes(EDGE));
      await browser.press("#arrived");
      await browser.waitForText("#keeping", "has all your changes");
    });

    await t.test("in a tab of its own, a lesson is edited, reloaded and downloaded", async (t) => {
      await browser.open(`${await siteOfThePage(t)}#plain&lesson=2`);
      await solveLessonTwo(browser);
      await browser.open();
      await browser.waitForText("#standing", "Done!");
      await handIn(browser, "Bo");
      assert.ok((await browser.download("add-an-edge-Bo.toml")).includes(EDGE));
      await browser.waitForText("#keeping", "has all your changes");
    });
  });
}
