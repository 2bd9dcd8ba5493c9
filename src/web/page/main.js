// Starting the page: it unpacks the program, opens what the address asks for, and keeps time when no canvas does.

// This comes first, as it keeps a copy of the page before anything changes that.
import { readTheAddress } from "antnest/share.js";

import { unpack } from "antnest/bytes.js";
import { focusTheCanvas, listenForTheCanvas, renewTheCanvas, startDrawing } from "antnest/canvas.js";
import { crash, hasStopped, listenForRescues, refuseToStart, watchForACrash } from "antnest/crash.js";
import { find, setShown } from "antnest/dom.js";
import { listenForGiving } from "antnest/giving.js";
import { breathe } from "antnest/host.js";
import { drawThePlainView, listenForThePlainView, request } from "antnest/plain.js";
import init, * as program from "antnest/program.js";
import { hasUnstoredWork, openTheStore } from "antnest/store.js";
import { chosen, dropped, readAll } from "antnest/uploads.js";
import { followTheAddress, isPlain, showTheFirstView } from "antnest/views.js";

/** How often the plain view catches up with the world. */
const BEAT_MILLISECONDS = 150;

/** The address that was last opened, which says nothing of the view. */
let visited = "";

/** @param {boolean} isTheFirst */
async function visit(isTheFirst) {
  const address = await readTheAddress();
  if (address.whole !== visited) {
    visited = address.whole;
    program.visit(JSON.stringify(address), isTheFirst);
  }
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
  focusTheCanvas();
}

function listen() {
  const chooser = find("#chooser", HTMLInputElement);
  chooser.addEventListener("change", () => handOver(chosen(chooser.files), program.open).then(() => (chooser.value = "")));
  const judged = find("#judged", HTMLInputElement);
  judged.addEventListener("change", () => handOver(chosen(judged.files), program.judge).then(() => (judged.value = "")));
  addEventListener("hashchange", () => hasStopped || visit(false).then(followTheAddress));
  addEventListener("beforeunload", (event) => hasUnstoredWork() && event.preventDefault());
  find("#arrived", HTMLElement).addEventListener("click", () => hasStopped || request("confirm_the_download"));
  addEventListener("dragover", takeADrop, { capture: true });
  addEventListener("drop", takeADrop, { capture: true });
  listenForTheCanvas();
  listenForThePlainView();
}

/**
 * eframe would take the files, and lose their folders.
 * @param {DragEvent} event
 */
function takeADrop(event) {
  const isOfText = event.target instanceof HTMLTextAreaElement && !event.dataTransfer?.types.includes("Files");
  if (!isOfText) {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer) {
      void dropped(event.dataTransfer).then((files) => handOver(files, program.take_a_drop));
    }
  }
}

/** The plain view may have no canvas, and a hidden tab gets no frames. Long work goes on with no timer, as those are slowed. */
async function keepTime() {
  let drawn = 0;
  let wasMoving = true;
  while (!hasStopped) {
    const isBusy = (isPlain || document.hidden) && program.advance();
    if (isPlain && performance.now() - drawn >= BEAT_MILLISECONDS) {
      if (wasMoving || program.is_moving()) {
        drawThePlainView();
      }
      wasMoving = program.is_moving();
      drawn = performance.now();
    }
    await (isBusy ? breathe() : new Promise((resolve) => setTimeout(resolve, BEAT_MILLISECONDS)));
  }
}

/** Returns whether the browser and the site let the program start. */
async function startTheProgram() {
  if (!("DecompressionStream" in window && "WebAssembly" in window)) {
    refuseToStart("This browser is too old, or has WebAssembly switched off. Try a recent Chrome, Edge, Firefox or Safari.");
    return false;
  }
  const wasm = await unpack(find("#program", HTMLScriptElement).textContent ?? "", Infinity);
  await openTheStore(() => ready.then(program.wake));
  try {
    await init({ module_or_path: await wasm.arrayBuffer() });
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError || error instanceof EvalError)) {
      throw error;
    }
    const way = "Download the page and open it from its file, or try a recent browser.";
    refuseToStart(`Either this site's content policy forbids WebAssembly, or this browser is too old. ${way} (${error})`);
  }
  return !hasStopped;
}

async function load() {
  if (!(await startTheProgram())) {
    return;
  }
  watchForACrash(program.is_whole);
  await visit(true);
  listen();
  const hasWebGl = renewTheCanvas();
  showTheFirstView(hasWebGl);
  keepTime().catch((error) => crash(String(error)));
  const drawing = hasWebGl && startDrawing().catch((error) => crash(String(error)));
  // A script must not be kept waiting until someone looks at the tab.
  await (!document.hidden && drawing);
  setShown("#cover", hasStopped);
}

find("#blocked", HTMLElement).remove();
listenForGiving();
listenForRescues();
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
