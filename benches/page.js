// What a tick costs in the page, against the desktop program on one thread: `npm run bench`, after `scripts/web` and
// `cargo build --release`. The two are measured in turns, and each one's time to start and finish is taken off.

import { PAGE, desktop, launch } from "../tests/page/tab.js";

const ROUNDS = 5;
const CASES = { classic: 6000, garden: 3000, vault: 3000, trail: 600, colony: 300, swarm: 5 };

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

// With no WebGL the page draws nothing, so only the ticks are timed.
const browser = await launch("--disable-3d-apis");
const page = await browser.newPage();
await page.goto(PAGE);
const inThePage = (name, seconds) => page.evaluate(([a, b]) => antnest.run(a, { seed: 1, seconds: b }), [name, seconds]);
const native = (name, seconds) => desktop(["run", name, "--seed=1", "--threads=1", `--seconds=${seconds}`], "release");

for (const [name, seconds] of Object.entries(CASES)) {
  const cost = async (run) => (await milliseconds(() => run(name, seconds))) - (await milliseconds(() => run(name, 0)));
  // The browser compiles hot code a second time.
  await inThePage(name, seconds);
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    ratios.push((await cost(inThePage)) / (await cost(native)));
  }
  const sorted = ratios.sort((one, other) => one - other).map((ratio) => ratio.toFixed(2));
  console.log(`${name}: ${sorted[ROUNDS >> 1]} times the native cost (${sorted[0]} to ${sorted.at(-1)})`);
}
await browser.close();

// The longest that one frame's own work takes, while a lesson is marked and while a check runs.
const drawing = await launch();
for (const [start, keys] of [["lesson=8", []], ["scenario=colony", ["l"]]]) {
  const tab = await drawing.newPage({ viewport: { width: 1280, height: 720 } });
  await tab.addInitScript(() => {
    const request = requestAnimationFrame;
    window.frameTimes = [];
    window.requestAnimationFrame = (draw) =>
      request((now) => {
        const begun = performance.now();
        draw(now);
        window.frameTimes.push(performance.now() - begun);
      });
  });
  await tab.goto(`${PAGE}#${start}`);
  await tab.waitForFunction(() => window.frameTimes.length > 3);
  for (const key of keys) {
    await tab.keyboard.press(key);
    await tab.waitForTimeout(500);
    await tab.mouse.click(60, 115);
  }
  await tab.waitForTimeout(6000);
  // The first frames make the textures.
  const longest = await tab.evaluate(() => Math.max(...window.frameTimes.slice(3)));
  console.log(`${await tab.title()}: the longest frame took ${longest.toFixed(0)} ms`);
  await tab.close();
}
await drawing.close();
