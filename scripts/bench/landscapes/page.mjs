// Times the built landscape page: redraws while a start is dragged, and the longest task while it maps.
import { withServedFolder } from "../../lib/serve.mjs";

const FRAMES = 180;

/**
 * Runs in the page, with the mouse button down. Moves it at every frame, and counts the frames with a new path.
 * @param {Element} plot
 * @param {number} frames
 * @returns {Promise<{ redrawn: number, seconds: number }>}
 */
async function drag(plot, frames) {
  const { x, y, width } = plot.getBoundingClientRect();
  const began = performance.now();
  let [redrawn, last] = [0, ""];
  for (let frame = 0; frame < frames; frame++) {
    const [clientX, clientY] = [
      x + width * (0.5 + 0.3 * Math.cos(frame / 20)),
      y + width * (0.5 + 0.3 * Math.sin(frame / 20)),
    ];
    plot.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    await new Promise(requestAnimationFrame);
    const line = plot.querySelector('[data-name="A"] .line').getAttribute("d");
    redrawn += Number(line !== last);
    last = line;
  }
  return { redrawn, seconds: (performance.now() - began) / 1000 };
}

/**
 * Runs in the page. The longest wait of a timer that repeats at once is at least the longest task.
 * @returns {void}
 */
function watchTasks() {
  let last = performance.now();
  globalThis.longestTask = 0;
  setInterval(() => {
    globalThis.longestTask = Math.max(globalThis.longestTask, performance.now() - last);
    last = performance.now();
  });
}

await withServedFolder("dist", async (browser, site) => {
  console.log("\n### The landscape page\n\n| Measure | bp lab | Target |\n| --- | --: | --: |");
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const plot = page.locator('.plot[aria-busy="false"]');
  for (const address of ["#/", "#/landscape/1-1-1"]) {
    await page.goto(site + address);
    await plot.hover();
    await page.mouse.down();
    const { redrawn, seconds } = await plot.evaluate(drag, FRAMES);
    await page.mouse.up();
    console.log(
      `| Dragging on \`${address}\` | ${redrawn} of ${FRAMES} frames, ${Math.round(FRAMES / seconds)} a second | Every frame |`,
    );
  }
  await plot.waitFor();
  await page.evaluate(watchTasks);
  await plot.press("-");
  await plot.waitFor();
  await page.getByRole("radio", { name: "Basins" }).click();
  await page.getByText("128 × 128 starts").waitFor({ timeout: 120_000 });
  const longest = await page.evaluate(() => globalThis.longestTask);
  console.log(`| Longest task while zooming and mapping basins | ${Math.round(longest)} ms | 50 ms |`);
});
