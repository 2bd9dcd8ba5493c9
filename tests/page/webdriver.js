// Chromium, Firefox and WebKitGTK, each through its own WebDriver, on a display of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";

import { REPOSITORY, waitFor } from "./tab.js";

/** Where scripts/setup puts it, if it is not on the path. */
const GECKODRIVER = path.join(REPOSITORY, "target/web/geckodriver/bin/geckodriver");

/** Each one's driver, and its capabilities, given the folder to download to. */
export const BROWSERS = {
  Chromium: {
    driver: "chromedriver",
    capabilities: (folder) => ({
      "goog:chromeOptions": { args: ["--no-sandbox", "--headless"], prefs: { "download.default_directory": folder } },
    }),
  },
  Firefox: {
    driver: existsSync(GECKODRIVER) ? GECKODRIVER : "geckodriver",
    capabilities: (folder) => ({
      "moz:firefoxOptions": {
        args: ["-headless"],
        prefs: { "browser.download.folderList": 2, "browser.download.dir": folder, "browser.download.alwaysOpenPanel": false },
      },
    }),
  },
  WebKitGTK: { driver: "WebKitWebDriver", capabilities: () => ({}), asksWhereToSave: true },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

export class Browser {
  static async of(test, { driver, capabilities, asksWhereToSave }) {
    const browser = Object.assign(new Browser(), { asksWhereToSave });
    const home = mkdtempSync(path.join(tmpdir(), "antnest-"));
    browser.downloads = path.join(home, "downloads");
    mkdirSync(browser.downloads);
    writeFileSync(path.join(home, "user-dirs.dirs"), `XDG_DOWNLOAD_DIR="${browser.downloads}"\n`);

    const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
    const [number] = await once(display.stdout, "data");
    browser.env = { ...process.env, DISPLAY: `:${String(number).trim()}`, HOME: home, XDG_CONFIG_HOME: home };
    const port = await freePort();
    const server = spawn(driver, [`--port=${port}`], { env: browser.env, stdio: "ignore" });
    test.after(async () => {
      await browser.send("DELETE", "").catch(() => {});
      await Promise.all([server, display].map((child) => child.kill() && once(child, "exit")));
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    await once(server, "spawn");

    browser.address = `http://127.0.0.1:${port}`;
    await waitFor(driver, () => browser.send("GET", "/status").catch(() => false));
    const { sessionId } = await browser.send("POST", "/session", { capabilities: { alwaysMatch: capabilities(browser.downloads) } });
    browser.address += `/session/${sessionId}`;
    return browser;
  }

  async send(method, command, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(this.address + command, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${command}: ${value.error}: ${value.message}`);
    }
    return value;
  }

  /** Runs a function in the page, or in its frame once that has been entered. */
  run(script, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** With no address, it reloads. If the page has a frame, all that follows is done in that. */
  async open(address) {
    await this.send("POST", "/frame", { id: null });
    await (address ? this.send("POST", "/url", { url: address }) : this.send("POST", "/refresh", {}));
    if (await this.run(() => window.length > 0)) {
      await waitFor("the frame to load", () => this.run(() => document.readyState === "complete"));
      // WebKit lets no frame from another site take the focus until the user has clicked in it.
      const click = [{ type: "pointerMove", x: 11, y: 11 }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      await this.send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions: click }] });
      await this.send("POST", "/frame", { id: 0 });
    }
    await waitFor("the page to start", () => this.run(() => document.querySelector("#cover")?.hidden));
  }

  /** What can be read in an element, which is nothing if it is hidden. */
  textOf(selector) {
    const read = (element) => (element.checkVisibility() ? (element.value ?? element.innerText) : "");
    return this.run(`(selector) => (${read})(document.querySelector(selector))`, selector);
  }

  waitForText(selector, words) {
    const what = async () => `\`${words}\` in ${selector}, which has: ${await this.textOf(selector)}`;
    return waitFor(what, async () => (await this.textOf(selector)).includes(words));
  }

  /** Presses keys with an element focused. */
  async keys(selector, text) {
    await this.run((selector) => document.querySelector(selector).focus(), selector);
    const actions = [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    await this.send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  press(selector) {
    const ENTER = "\uE006";
    return this.keys(selector, ENTER);
  }

  /** The names of the files that have come so far. */
  files() {
    return readdirSync(this.downloads).filter((name) => name.endsWith(".toml"));
  }

  /** Waits for a download, and returns its text. */
  download(name) {
    const file = path.join(this.downloads, name);
    return waitFor(name, () => {
      if (this.asksWhereToSave) {
        this.acceptAnyDialog();
      }
      return existsSync(file) && readFileSync(file, "utf8");
    });
  }

  acceptAnyDialog() {
    try {
      const words = "search --onlyvisible --name ^Save windowfocus --sync key Return".split(" ");
      execFileSync("xdotool", words, { env: this.env, stdio: "ignore", timeout: 5000 });
    } catch {
      // It has not opened yet, or has closed already.
    }
  }
}
