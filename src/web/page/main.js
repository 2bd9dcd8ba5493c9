// Starting the page: it unpacks the program, opens what the address asks for, and keeps a canvas that works.

// This comes first, as it keeps a copy of the page before anything changes that.
import { readTheAddress } from "antnest/share.js";

import { unpack } from "antnest/bytes.js";
import { crash, find, rescueWork, setShown, uncover } from "antnest/notices.js";
import init, * as program from "antnest/program.js";
import { hasUnstoredWork, noteForTheTab, openTheStore } from "antnest/store.js";
import { chosen, dropped, readAll } from "antnest/uploads.js";

/** How long to wait for a graphics card that has gone, before asking for it again. */
const RETRY_MILLISECONDS = 1000;

/** @param {boolean} isTheFirst */
async function visit(isTheFirst) {
  program.visit(JSON.stringify(await readTheAddress()), isTheFirst);
}

/**
 * @param {import("antnest/uploads.js").Chosen[]} files
 * @param {() => void} use What the program is to do with them.
 */
async function handOver(files, use) {
  const uploads = await readAll(files);
  uploads.forEach(({ name, bytes }) => program.receive(name, bytes));
  if (uploads.length > 0) {
    use();
  }
  focus();
}

function focus() {
  find("canvas", HTMLCanvasElement).focus({ preventScroll: true });
}

/** Puts the workbench on a new canvas. Returns whether the browser could give that WebGL 2. */
async function draw() {
  const old = find("canvas", HTMLCanvasElement);
  const canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
  // The first request for a context fixes its options. Smoothing is already in the shapes, and costs much in software.
  if (!canvas.getContext("webgl2", { antialias: false, alpha: false })) {
    return false;
  }
  old.replaceWith(canvas);
  canvas.addEventListener("webglcontextlost", async () => {
    while (!(await draw())) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  });
  await program.show(canvas);
  // In a frame, taking the focus would take the keys from the page round it.
  if (window === window.top) {
    focus();
  }
  return true;
}

function listen() {
  const chooser = find("#chooser", HTMLInputElement);
  chooser.addEventListener("change", () => handOver(chosen(chooser.files), program.open).then(() => (chooser.value = "")));
  const judged = find("#judged", HTMLInputElement);
  judged.addEventListener("change", () => handOver(chosen(judged.files), program.judge).then(() => (judged.value = "")));
  addEventListener("hashchange", () => visit(false));
  addEventListener("beforeunload", (event) => hasUnstoredWork() && event.preventDefault());
  find("#notice", HTMLDialogElement).addEventListener("close", focus);
  find("#link", HTMLInputElement).addEventListener("focus", () => find("#link", HTMLInputElement).select());
  // eframe listens for these on the whole page, and would keep them from the link's field or drop the files' names.
  for (const kind of ["copy", "dragover", "drop"]) {
    addEventListener(kind, keepFromTheProgram, { capture: true });
  }
}

/** @param {Event} event */
function keepFromTheProgram(event) {
  if (event instanceof DragEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer) {
      void dropped(event.dataTransfer).then((files) => handOver(files, program.take_a_drop));
    }
  } else if (find("#notice", HTMLDialogElement).open) {
    event.stopPropagation();
  }
}

function prepareForACrash() {
  // Running out of memory or of stack ends the program with no panic.
  addEventListener("error", ({ error }) => error instanceof Error && crash(String(error)));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && crash(String(reason)));
  document.querySelectorAll(".rescue").forEach((button) => button.addEventListener("click", rescueWork));
  find("#reload", HTMLElement).addEventListener("click", () => location.reload());
  find("#afresh", HTMLElement).addEventListener("click", () => {
    noteForTheTab("");
    // The user may have a work of their own from any link, so this is one that nobody has opened before.
    history.replaceState(null, "", `#scenario=empty&name=${Date.now()}`);
    location.reload();
  });
}

async function load() {
  const wasm = await unpack(find("#program", HTMLScriptElement).textContent ?? "", Infinity);
  await openTheStore(() => ready.then(program.wake));
  await init({ module_or_path: await wasm.arrayBuffer() });
  await visit(true);
  listen();
  if (await draw()) {
    uncover();
  } else {
    setShown("#loading", false);
    setShown("#no-webgl", true);
  }
}

prepareForACrash();
const ready = load();
ready.catch((error) => crash(String(error)));

Object.assign(globalThis, {
  antnest: {
    ready,
    /**
     * What `antnest run --json` prints.
     * @param {string} scenario A built-in name, or a file's text.
     * @param {{ seed?: number | bigint | string, seconds?: number }} [options]
     */
    async run(scenario, { seed, seconds = 60 } = {}) {
      await ready;
      return JSON.parse(await program.run(String(scenario), seed?.toString(), seconds));
    },
  },
});
