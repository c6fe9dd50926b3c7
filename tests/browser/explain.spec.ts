import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./support.ts";
import { button, clickValue, epoch, open, reading, runTo, type } from "./workbench.ts";

const heading = (page) => page.locator("bp-readout h2");
const line = (page) => page.locator("bp-explanation .line");
const total = (page) => page.locator("bp-explanation .total");
const term = (page, name) => page.locator("bp-explanation").getByTitle(name, { exact: true }).first();
const diagnosis = (page) => page.getByRole("region", { name: "Diagnosis" });
const stage = (page) => page.locator("bp-slow-motion p");
const storeValue = (page, name) =>
  page.locator("bp-lab").evaluate((lab, name) => lab.store[name].value, name);

async function selectOutputDelta(page) {
  await open(page);
  await page.locator("bp-patterns").getByText("p11").click();
  await clickValue(page, "−0.146");
  await expect(total(page)).toHaveText("= −0.1460");
}

test("a delta multiplies out, and its terms open in turn down to an input", async ({ page }) => {
  await selectOutputDelta(page);
  await expect(page.locator("bp-explanation .halfway")).toHaveText("= −0.6196 × 0.6196 × 0.3804");
  await term(page, "Activation of output for p11").click();
  await term(page, "Net input of output for p11").click();
  await expect(line(page)).toContainText("0.2793");
  await term(page, "Activation of hidden 1 for p11").hover();
  await expect(page.locator("bp-diagram .lit")).toHaveCount(1);
  await term(page, "Activation of hidden 1 for p11").click();
  await term(page, "Net input of hidden 1 for p11").click();
  await term(page, "Activation of A for p11").click();
  await expect(page.locator("bp-explanation")).toContainText("straight from the pattern");
  await button(page, "← Back").click();
  await expect(total(page)).toHaveText("= 0.6044");
  await expectAccessible(page);
});

test("the notation switch restates the formula and its numbers", async ({ page }) => {
  await selectOutputDelta(page);
  await page.getByRole("radio", { name: "∂E/∂x" }).check();
  await expect(total(page)).toHaveText("= 0.1460");
  await expect(page.locator("bp-explanation mfrac")).toHaveText("∂E∂xi");
  await clickValue(page, "−0.28");
  await expect(heading(page)).toHaveText("Threshold of output");
  await expect(page.locator("bp-explanation .check")).toContainText("= −0.1460 ✓");
});

test("a weight shows its chain and a check, and its change is the one that Step makes", async ({ page }) => {
  await selectOutputDelta(page);
  await clickValue(page, "0.43");
  await expect(total(page)).toHaveText("= −0.009079");
  await expect(page.locator("bp-explanation .check")).toContainText("= −0.009079 ✓");
  await button(page, "Δw").click();
  await expect(page.locator("bp-explanation")).toContainText("from 0.432171 to 0.430740");
  await button(page, "Step epoch").click();
  await expect(reading(page)).toHaveText("w = 0.430740");
  await page.getByTitle("Go back to just before the last update").click();
  await expect(epoch(page)).toHaveText("0");
  await term(page, "Wed of the weight from A to hidden 1").click();
  await term(page, "Delta of hidden 1 for p10").click();
  await expect(heading(page)).toHaveText("Delta of hidden 1 for p10");
});

test("slow motion goes through a trial by keyboard, and then makes it", async ({ page }) => {
  await open(page, "#/lab/xor?batch=1");
  await button(page, "Slow motion").click();
  await expect(stage(page)).toContainText("Clamp. The input units take the values of p00.");
  await button(page, "Next").focus();
  for (const title of [
    "Forward to hidden",
    "Forward to output",
    "Error",
    "Backward to hidden",
    "Gather",
    "Update",
  ]) {
    await page.keyboard.press("Enter");
    await expect(stage(page)).toContainText(`${title}.`);
    if (/ward/.test(title)) await expect(page.locator("bp-diagram .flow")).not.toHaveCount(0);
  }
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(stage(page)).toContainText("values of p01");
  await expect(epoch(page)).toHaveText("0 +1/4");
  await button(page, "Run").click();
  await expect(stage(page)).toHaveCount(0);
  expect(await storeValue(page, "phase")).toBeNull();
});

test("a run that falls short is diagnosed, and the healthy one is not", async ({ page }) => {
  await open(page, "#/lab/xor?nepochs=120");
  await runTo(page, "120");
  // Questions are answered in order, so by the time this one is, the diagnosis has been too.
  await clickValue(page, "bias");
  await expect(total(page)).toBeVisible();
  await expect(diagnosis(page)).toHaveCount(0);

  await open(page, "#/lab/xor?seed=1&wrange=0");
  await runTo(page, "30");
  await expect(diagnosis(page)).toContainText("Hidden units are identical");
  await diagnosis(page).getByRole("button", { name: "p10" }).click();
  await expect(heading(page)).toHaveText("Sum of squared errors for p10");
  await expectAccessible(page);
});

test("a log is chosen after the run, plotted by epoch or pattern, and exported", async ({ page }) => {
  await selectOutputDelta(page);
  await runTo(page, "30");
  await page.getByRole("tab", { name: "Logs" }).click();
  await button(page, "Add: Delta of output for p11").click();
  const figure = page.locator("bp-logs bp-figure");
  await expect(figure).toContainText("δ output p11");
  const exported = async () => {
    await figure.getByRole("button", { name: /Export|Download|Save/ }).click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      figure.getByRole("button", { name: "CSV" }).click(),
    ]);
    return readFileSync(await file.path(), "utf8")
      .trim()
      .split("\r\n");
  };
  const byEpoch = await exported();
  expect(byEpoch).toHaveLength(32);
  expect(byEpoch[1]).toMatch(/^0,0\.432171,.*,-0\.14603/);
  await page.getByRole("radio", { name: "By pattern" }).check();
  await type(page, "To epoch", "2");
  await expect(figure).toContainText("9 rows");
  expect((await exported())[4]).toMatch(/^0\.75,p11,0\.432171,.*,-0\.14603/);
  await expectAccessible(page);
});

test("long arithmetic wraps on a phone", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, "#/lab/semantic");
  await page.locator("bp-lab").evaluate((lab) => {
    lab.store.selection.value = { kind: "delta", pool: "hidden", unit: 2 };
  });
  await expect(line(page)).toContainText("31 smaller");
  await expectNoSidewaysScroll(page);
});

test("a failed download of the whole engine is reported, loses nothing and is tried again", async ({
  browser,
  baseURL,
}) => {
  const context = await browser.newContext({ baseURL });
  const page = await context.newPage();
  await open(page);
  await context.route("**/bp_bg*.wasm", (route) => route.abort());
  await runTo(page, "30");
  await clickValue(page, "bias");
  await expect(page.locator("bp-explanation")).toContainText("did not load");
  await context.unrouteAll();
  await runTo(page, "289", "Keep going");
  await expect(total(page)).toBeVisible();
  await context.close();
});

test("the solution is named as logic once it is learned", async ({ page }) => {
  await open(page);
  await page.getByRole("tab", { name: "As logic" }).click();
  await expect(page.locator("bp-solution")).toContainText("Not learned yet");
  await runTo(page, "289", "Keep going");
  await expect(page.locator("bp-solution .whole")).toHaveText("[A OR B] AND NOT [A AND B]");
});
