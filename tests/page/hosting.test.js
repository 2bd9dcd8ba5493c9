// What a course's page, a site's policy, an extension or a phone's keyboard can do to the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { BARE_FRAME, FRAME, siteOfACourse, siteOfThePage } from "./sites.js";
import { PAGE, Profile, REPOSITORY, waitFor } from "./tab.js";

/** Opens a course's page, and returns that and its frame once the workbench has started there. */
async function course(t, html) {
  const page = await (await Profile.of(t)).context.newPage();
  await page.goto(await siteOfACourse(t, html));
  const frame = page.frames()[1];
  await frame.evaluate(() => antnest.ready);
  return { page, frame };
}

/** Has the page think that its tab is hidden, with no frames and slow timers, until `reveal` is called. */
function pretendToBeHidden() {
  const timer = setTimeout;
  let isHidden = true;
  Object.defineProperty(document, "hidden", { get: () => isHidden });
  window.setTimeout = (call, wait) => timer(call, isHidden ? Math.max(wait ?? 0, 1000) : wait);
  window.reveal = () => {
    isHidden = false;
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

test("in a frame that may not use the clipboard, what is cut on the canvas can be pasted", async (t) => {
  const { page, frame } = await course(t, `${BARE_FRAME}<textarea></textarea>`);
  const title = (words) => waitFor(words, async () => (await frame.title()).includes(words));
  await page.mouse.click(1000, 150);
  await page.keyboard.press("x");
  await waitFor("the text to take the keys", async () => {
    await page.mouse.click(400, 600);
    return frame.evaluate(() => document.activeElement.tagName === "INPUT");
  });
  await page.keyboard.type("?");
  await title("a mistake in the text");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+x");
  await waitFor("the text to go", async () => !(await frame.title()).includes("mistake"));
  await page.click("textarea");
  await page.press("textarea", "Control+v");
  assert.match(await page.inputValue("textarea"), /answers = "add-an-edge"/);
});

test("a frame takes no focus as it loads, and Tab goes through it and out", async (t) => {
  const { page, frame } = await course(t, `<button>Before</button><p style="height: 2000px"></p>${FRAME}<button>After</button>`);
  await page.waitForTimeout(500);
  assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement.tagName]), [0, "BODY"]);
  await page.focus("button");
  for (const tag of ["A", "CANVAS"]) {
    await page.keyboard.press("Tab");
    await waitFor(tag, () => frame.evaluate((tag) => document.activeElement.tagName === tag, tag));
  }
  await page.keyboard.press("Tab");
  await waitFor("the button after it", () => page.evaluate(() => document.activeElement.textContent === "After"));
});

test("a frame that has no address takes no focus either, and gives no link that leads nowhere", async (t) => {
  const page = await (await Profile.of(t)).context.newPage();
  await page.goto(await siteOfACourse(t, '<p style="height: 2000px"></p><iframe width="1000" height="600"></iframe>'));
  await page.$eval("iframe", (frame, html) => (frame.srcdoc = html), readFileSync(new URL(PAGE), "utf8"));
  const frame = page.frameLocator("iframe");
  await frame.locator("#cover[hidden]").waitFor({ state: "attached" });
  await page.waitForTimeout(500);
  assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement.tagName]), [0, "BODY"]);
  await frame.locator("#to-plain").press("Enter");
  await frame.getByRole("button", { name: "Copy a link" }).click();
  await frame.getByText("has no address of its own").waitFor();
  assert.match(await frame.locator("#offered").inputValue(), /^#name=classic&/);
});

test("a link is said to be copied only if it was", async (t) => {
  const profile = await Profile.of(t);
  await profile.context.addInitScript(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    document.execCommand = () => false;
  });
  const { page } = await profile.open("#plain");
  await page.getByRole("button", { name: "Copy a link" }).click();
  await page.getByText("Copy this link.").waitFor();
  await page.click("#copy");
  await page.getByText("It could not be copied").waitFor();
});

test("a site whose policy forbids the page's scripts, or WebAssembly, is named as the cause", async (t) => {
  const page = await (await Profile.of(t)).context.newPage();
  const policies = [
    ["script-src 'unsafe-inline' 'wasm-unsafe-eval'", "policy forbids scripts"],
    ["script-src 'unsafe-inline' data:", "policy forbids WebAssembly"],
  ];
  for (const [policy, cause] of policies) {
    await page.goto(await siteOfThePage(t, { "content-security-policy": policy }));
    await page.getByText(cause).waitFor();
  }
});

test("a hidden tab marks a class with no timers, and starts to draw only once it is seen", async (t) => {
  const profile = await Profile.of(t);
  await profile.context.addInitScript(pretendToBeHidden);
  const tab = await profile.open("#lesson=8");
  const hasStarted = () => tab.page.$eval("canvas", (canvas) => canvas.hasAttribute("tabindex"));
  const answer = readFileSync(path.join(REPOSITORY, "resources/lessons/beat-the-harvest.answer.toml"), "utf8");
  // At one slice a second, marking this would outlast any wait.
  await tab.page.evaluate(async (text) => {
    const program = await import("antnest/program.js");
    ["a", "b", "c", "d"].forEach((name, speed) => program.receive(`class/${name}.toml`, new TextEncoder().encode(text.replace("180", 170 + speed))));
    program.take_a_drop();
  }, answer);
  await tab.waitForTitle("4 of 4 learners marked");
  assert.ok(!(await hasStarted()));
  await tab.page.evaluate(() => window.reveal());
  await waitFor("the canvas to start", hasStarted);
});

test("another script's error, or a keyboard that composes past its word, stops nothing", async (t) => {
  const profile = await Profile.of(t);
  const tab = await profile.open("#scenario=empty");
  await tab.page.addScriptTag({ content: "setTimeout(() => { throw new Error('an extension has failed'); })" });
  await tab.keys("x");
  await tab.click([400, 500]);
  await tab.page.$eval("body > input[type=text]", (agent) => {
    agent.value = "a longer text";
    agent.dispatchEvent(new InputEvent("input", { data: "é", isComposing: true }));
    agent.dispatchEvent(new CompositionEvent("compositionend", { data: "é" }));
  });
  await tab.waitForTitle("a mistake in the text");
  assert.deepEqual(profile.faults.splice(0), ["an extension has failed"]);
});

test("the browser is asked to keep the store once there is work in it, and the page says what it answered", async (t) => {
  const profile = await Profile.of(t);
  await profile.context.addInitScript(() => {
    window.askings = 0;
    Object.defineProperty(navigator, "storage", { value: { persist: async () => ++window.askings > 0 } });
  });
  const { page } = await profile.open(`${await siteOfThePage(t)}#plain&lesson=1`);
  assert.match(await page.innerText("#keeping"), /may clear them/);
  assert.equal(await page.evaluate(() => window.askings), 0);
  await page.type("#text", "# Mine.\n");
  await page.getByText("go if you clear its data").waitFor();
  assert.equal(await page.evaluate(() => window.askings), 1);
});
