import { readFileSync } from "node:fs";
import { mapOf, openMap, screenPoint, type } from "./landscape-map.ts";
import { deepMarkup, expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./support.ts";

const chosen = (page) => page.locator('button.path[aria-current="true"]');
const landmarks = (page) => page.getByRole("region", { name: "Landmarks" });
const radius = (page) => Number(/view=[^_]+_[^_]+_([^&]+)/.exec(page.url())?.[1]);

test("OR converges at lrate 0.66 and grows at 0.67", async ({ page }) => {
  await openMap(page, "#/landscape/or");
  await expect(landmarks(page)).toContainText("Minimum, tss 0.333: at (0.667, 0.667)");
  await type(page, /Learning rate/, "0.66");
  await expect(chosen(page)).toContainText(/At the minimum.*stopped moving.*lrate 0.66/s);
  await type(page, /Learning rate/, "0.67");
  await expect(chosen(page)).toContainText("tss is growing");
  await type(page, /Learning rate/, "1000");
  await expect(chosen(page)).toContainText("Diverged");
  expect(await deepMarkup(page)).not.toMatch(/NaN|Infinity/);
});

test("1:1:1 has a saddle that holds a path, and the handbook's two valleys", async ({ page }) => {
  await openMap(page, "#/landscape/1-1-1");
  await page.getByRole("button", { name: "Start here: saddle" }).click();
  await expect(chosen(page)).toContainText(/On the saddle. tss 0.500.*never moved/);
  await type(page, "Epochs for every path", "200000");
  for (const [start, verdict] of [
    ["1", /local minimum. tss 0.454 after 200,000.*0\.730\)/s],
    ["-1", /global minimum. tss 0.250 after 200,000/],
  ]) {
    await type(page, "Start: input → hidden", start);
    await type(page, "Start: hidden → output", start);
    await expect(chosen(page)).toContainText(verdict);
  }
  await expectAccessible(page);
});

test("the pointer reads a point, moves a start, pans and zooms, and a reload keeps it all", async ({
  page,
}) => {
  await openMap(page, "#/landscape/1-1-1");
  await page.mouse.move(...(await screenPoint(page, 0, 0)));
  await expect(page.getByRole("row", { name: /^tss/ })).toContainText(/0\.(50|49)/);
  await page.mouse.click(...(await screenPoint(page, -5, 3)));
  await expect(chosen(page)).toContainText(/B\s+In the valley of the global/);
  await page.mouse.click(...(await screenPoint(page, 4, -3)));
  await expect(chosen(page)).toContainText(/B\s+In the valley of the local/);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => radius(page)).toBeLessThan(8);
  const zoomed = page.url();
  await page.keyboard.down("Shift");
  await page.mouse.down();
  await page.mouse.move(...(await screenPoint(page, 0, 0)), { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await expect(page).not.toHaveURL(zoomed);
  await page.getByLabel("Patterns in the surface").selectOption("p1 alone");
  await expect(page).toHaveURL(/pattern=1/);
  const [address, verdict] = [page.url(), await chosen(page).textContent()];
  await page.reload();
  await expect(chosen(page)).toHaveText(verdict);
  await expect(mapOf(page)).toHaveAccessibleName(/pss of p1/);
  expect(page.url()).toBe(address);
});

test("the keyboard does everything, and each position is spoken", async ({ page }) => {
  await openMap(page, "#/landscape/1-1-1");
  const map = mapOf(page);
  await map.press("ArrowRight");
  await expect(page.locator("bp-landscape-map").getByRole("status")).toContainText(
    /input to hidden −1.800, hidden to output 5.000. tss 0.96\d. Slope −0.\d+ along .* local minimum/,
  );
  await map.press("Enter");
  await map.press("l");
  await expect(chosen(page)).toContainText(/C\s+In the valley of the global/);
  await map.press("Delete");
  await expect(page.locator("button.path")).toHaveCount(2);
  await map.press("+");
  await expect.poll(() => radius(page)).toBeCloseTo(8 / 1.5);
  await map.press("0");
  await map.press("Shift+ArrowUp");
  await expect(page).toHaveURL(/view=0_1.6_8/);
  await map.press(" ");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page.getByRole("slider", { name: "Moment of the race" }).press("Home");
  await expect(page.locator("bp-landscape-clock")).toContainText(/Race\s+epoch 0/);
  const path = page.locator('.path[data-name="A"]');
  await expect(path.locator(".head")).toHaveAttribute("cx", await path.locator(".start").getAttribute("cx"));
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("a tap moves the start, and a pinch zooms without moving it", async ({ page, context }) => {
    await openMap(page, "#/landscape/1-1-1");
    await page.touchscreen.tap(...(await screenPoint(page, -5, -4)));
    await expect(chosen(page)).toContainText("global minimum");
    const field = page.getByRole("textbox", { name: "Start: input → hidden" });
    const start = await field.inputValue();
    const [[x, y], session] = [await screenPoint(page, 2, 0), await context.newCDPSession(page)];
    const touch = (type, offsets) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((by, id) => ({ x: x + by, y, id })),
      });
    await touch("touchStart", [-30]);
    await touch("touchStart", [-30, 30]);
    await touch("touchMove", [-60, 60]);
    await touch("touchEnd", []);
    await expect.poll(() => radius(page)).toBeCloseTo(4, 1);
    await expect(field).toHaveValue(start);
    await expectNoSidewaysScroll(page);
  });
});

test("the basin map can be stopped, a click ends where its colour says, and it follows the options", async ({
  page,
}) => {
  await openMap(page, "#/landscape/1-1-1?layer=basins");
  const key = page.locator("bp-landscape-key");
  await expect(key).toContainText(/global minimum 4[78]\.\d%.*plateau/s);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("button", { name: "Map again" })).toBeVisible();
  for (const [x, y, verdict] of [
    [6, -7.5, /level ground|On its way/],
    [-4, -2, /global minimum/],
    [5, 4, /local minimum/],
  ]) {
    await page.mouse.click(...(await screenPoint(page, x, y)));
    await expect(chosen(page)).toContainText(verdict);
  }
  await type(page, /Learning rate/, "0");
  await expect(key).toContainText(/on the way [5-8]\d\.\d%/);
  await page.getByRole("radio", { name: "Time" }).click();
  await expect(key.getByRole("img", { name: /epochs to arrive/ })).toBeVisible();
});

test("moving the biases makes the local minimum a solution", async ({ page }) => {
  await openMap(page, "#/landscape/1-1-1-bias");
  await expect(page.getByText(/need not be a minimum of the network/)).toBeVisible();
  await expect(chosen(page)).toContainText(/slice’s local minimum. tss 0.[34]/);
  await type(page, "Bias of hidden", "-2");
  await type(page, "Bias of output", "-3");
  await expect(chosen(page)).toContainText("below ecrit");
  await expectAccessible(page);
});

test("the workbench's panel draws its run, on two weights and on the run's own plane", async ({ page }) => {
  await page.goto("#/lab/xor?nepochs=300");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("tab", { name: "Landscape" }).click();
  await expect(mapOf(page)).toContainText("the run, epoch 289");
  await page.getByRole("radio", { name: "Plane of the run" }).click();
  await expect(page.getByText(/variance of a run of 289 epochs/)).toBeVisible();
  await expect(page.locator("bp-landscape-point").getByRole("row", { name: /^tss/ })).toContainText("0.03");
  await mapOf(page).click();
  await expect(chosen(page)).toContainText("tss");
});

test("the map exports as SVG and PNG", async ({ page }) => {
  await openMap(page, "#/landscape/1-1-1");
  const save = async (kind) => {
    await page.getByRole("button", { name: "Export Error surface" }).click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: `Picture as ${kind}` }).click(),
    ]);
    return readFileSync(await file.path());
  };
  expect(String(await save("SVG"))).toMatch(/fill-rule="evenodd".*local minimum/s);
  expect(String((await save("PNG")).subarray(1, 4))).toBe("PNG");
});

test("a damaged address keeps what can be read, and an unknown preset says so", async ({ page }) => {
  await openMap(page, "#/landscape/or?view=1_2&epochs=7&paths=x&measure=cee");
  await expect(page.getByRole("alert")).toContainText("view, paths, measure");
  await expect(chosen(page)).toContainText("after 7 epochs");
  await page.goto("#/landscape/nothing");
  await expect(page.getByRole("alert")).toContainText('none named "nothing"');
});

test("without WebGL the flat map stands in for the 3-D view", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await openMap(page, "#/landscape/or?layer=solid");
  await expect(page.getByRole("alert")).toContainText("needs WebGL");
});
