// The real page, opened from its file in a real Chromium, and worked with the mouse and the keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = pathToFileURL(path.join(REPOSITORY, "target/web/antnest.html")).href;
/** Long enough for any wait on a slow machine. It is only ever reached by a failing test. */
const PATIENCE = 90_000;

/** Runs the desktop program, and returns what it printed. */
export function desktop(words, profile = "debug") {
  return execFileSync(path.join(REPOSITORY, "target", profile, "antnest"), words, { encoding: "utf8", stdio: "pipe" });
}

/** Set CHROMIUM if it is not on the path as `chromium`. */
export function launch(...args) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}

export async function waitFor(what, look) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const found = await look();
    if (found) {
      return found;
    }
  }
  assert.fail(`gave up waiting for ${typeof what === "function" ? await what() : what}`);
}

/** A browser with nothing stored, for one test. That test fails if any request leaves a page, or a script throws. */
export class Profile {
  static async of(test, options = {}, ...args) {
    const profile = new Profile();
    const browser = await launch(...args);
    profile.context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    profile.folder = mkdtempSync(path.join(tmpdir(), "antnest-"));
    profile.faults = [];
    profile.context.on("weberror", (error) => profile.faults.push(error.error().message));
    profile.context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) {
        profile.faults.push(`a request for ${request.url()}`);
      }
    });
    test.after(async () => {
      await browser.close();
      rmSync(profile.folder, { recursive: true });
      assert.deepEqual(profile.faults, []);
    });
    return profile;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  /** `address` is whole, or is what follows the page's own. */
  async open(address = "") {
    const tab = new Tab(await this.context.newPage(), this);
    await tab.page.goto(/^(file|http):/.test(address) ? address : PAGE + address);
    await tab.page.evaluate(() => antnest.ready);
    await tab.settle();
    return tab;
  }
}

class Tab {
  constructor(page, profile) {
    this.page = page;
    this.profile = profile;
    page.setDefaultTimeout(PATIENCE);
    // Playwright begins to catch these only some time after it is first asked to.
    page.on("filechooser", () => {});
  }

  /** Returns once the page has drawn some frames with all the input so far. */
  settle() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  async reload() {
    await this.page.reload();
    await this.page.evaluate(() => antnest.ready);
    await this.settle();
  }

  waitForTitle(words) {
    const what = async () => `\`${words}\` in the title, which is ${await this.page.title()}`;
    return waitFor(what, async () => (await this.page.title()).includes(words));
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async drag(from, to) {
    const { mouse } = this.page;
    for (const step of [() => mouse.move(...from), () => mouse.down(), () => mouse.move(...to), () => mouse.up()]) {
      await step();
      await this.settle();
    }
  }

  /** Chooses an item of the File menu, counted from 0. */
  async fileMenu(item) {
    await this.click([167, 19]);
    await this.click([200, 46 + 21 * item]);
  }

  /** Returns the path of the file that `action` downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const kept = this.profile.path(download.suggestedFilename());
    await download.saveAs(kept);
    return kept;
  }

  /** The open level, as Ctrl+S gives it. */
  async level() {
    return readFileSync(await this.download(() => this.keys("Control+s")), "utf8");
  }

  /** Downloads an answer for the first time, which asks for a name. */
  async handIn(name) {
    await this.keys("Control+s");
    await this.type(name);
    return this.download(() => this.keys("Enter"));
  }

  async upload(...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.keys("Control+o")]);
    await chooser.setFiles(paths);
  }

  /** Draws a wall, with only the tallies open. */
  async drawAWall(x) {
    await this.keys("3");
    await this.drag([x, 100], [x, 200]);
  }
}
