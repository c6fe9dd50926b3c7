import { readFileSync } from "node:fs";
import { birds, file, fixture, workbook, XOR_FILES } from "../files/samples.ts";
import { accept, accuracy, choose, dialog, drop, project, saved } from "./editor.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./support.ts";
import { button, epoch, open, runTo, weights } from "./workbench.ts";

async function exported(page, item) {
  await button(page, "File").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: item }).click(),
  ]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

test("150 rows of measurements reach 90% on one press of Run, and are kept and shared", async ({
  page,
  context,
}) => {
  await open(page);
  await drop(page, [file("birds.csv", birds())]);
  await expect(dialog(page)).toContainText('3 targets: "gull", "heron", "tern"');
  await expect(page.getByRole("checkbox", { name: "Scale the inputs" })).toBeChecked();
  await expect(button(page, "Problem: XOR")).toBeAttached();
  await expectAccessible(page);
  await accept(page);
  await button(page, "Run").click();
  await expect(epoch(page)).not.toHaveText("0");
  await expect(button(page, "Run")).toBeVisible();
  expect(await accuracy(page)).toBeGreaterThanOrEqual(0.9);

  const learned = await weights(page);
  await saved(page);
  await page.reload();
  await expect(button(page, "Problem: birds")).toBeVisible();
  expect(await weights(page)).toEqual(learned);
  await button(page, "Share").click();
  const other = await context.newPage();
  await open(other, await page.getByRole("textbox", { name: "Link to this work" }).inputValue());
  expect(await weights(other)).toEqual(learned);
});

test("the four files of XOR, dropped together, stop at epoch 289", async ({ page }) => {
  await open(page, "#/lab/or");
  await drop(page, XOR_FILES);
  await expect(dialog(page)).toContainText("Skipped in xor.str");
  await accept(page);
  await runTo(page, "289", "Keep going");
});

test("a faulty table names its row, column and cause, and the work stays", async ({ page }) => {
  await open(page);
  await runTo(page, "30");
  await drop(page, [file("bad.csv", "x,y,z\n0,0,0\n1,?,1\n1,1,0\n")]);
  await expect(page.getByRole("alert")).toContainText(
    'bad.csv, row 3, column 2 ("y"): this input is missing',
  );
  await expect(button(page, "Import")).toBeDisabled();
  await page.getByLabel("Use of y").selectOption("leave out");
  await expect(button(page, "Import")).toBeEnabled();
  await button(page, "Cancel").click();
  await expect(epoch(page)).toHaveText("30");
  expect((await project(page)).title).toBe("XOR");
});

test("the page asks what the files leave open, on a phone too", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page);
  const rows = [
    ["kind", "x", "y"],
    ...Array.from({ length: 10 }, (_, row) => [row % 2 ? "odd" : "even", row * 3, 7]),
  ];
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Import files…")]);
  await chooser.setFiles({
    name: "book.xlsx",
    mimeType: "",
    buffer: Buffer.from(workbook({ Notes: [["hi"]], Data: rows })),
  });
  await button(page, "Data").click();
  await page.getByLabel("Use of kind").selectOption("target");
  await expect(dialog(page)).toContainText('Targets: "kind", "y"');
  await page.getByLabel("Use of y").selectOption("input");
  await page.getByRole("checkbox", { name: "Hold out" }).check();
  await expect(dialog(page)).toContainText("Held out 2 patterns");
  await expectNoSidewaysScroll(page);
  await accept(page);
  expect((await project(page)).network.pools.at(-1).labels).toEqual(["even", "odd"]);

  await drop(page, [fixture("counter.pat")]);
  await page.getByRole("radio", { name: "A new network" }).check();
  await dialog(page).getByLabel("Inputs").fill("3");
  await dialog(page).getByLabel("Outputs").fill("2");
  await button(page, "Read").click();
  await accept(page);
  expect((await project(page)).patterns[1].input).toEqual([1, -6, -7]);
});

test("exported weights go back into the present network, and that can be undone", async ({ page }) => {
  await open(page);
  await runTo(page, "30");
  const learned = await weights(page);
  const files = [await exported(page, /Weights.*wts/), await exported(page, /Weights.*csv/)];
  expect(files.map(({ name }) => name)).toEqual(["xor.wts", "xor-weights.csv"]);
  await button(page, "Reset").click();
  await expect(epoch(page)).toHaveText("0");
  const before = await weights(page);
  for (const exportedFile of files) {
    await drop(page, [exportedFile]);
    await accept(page);
    expect(await weights(page)).toEqual(learned);
    await button(page, "Undo").click();
    await expect.poll(() => weights(page)).toEqual(before);
  }
  expect(String((await exported(page, /NumPy/)).bytes)).toContain("import numpy as np");
  expect(String((await exported(page, /Patterns.*\.pat/)).bytes)).toContain("p01  0 1  1");
});

test("typed names stay text in the page and in an exported picture", async ({ page }) => {
  const name = "<img src=x>";
  await open(page);
  await drop(page, [file(`${name}.csv`, `name,${name},y\n${name},0,1\nb,1,0\n`)]);
  await expect(dialog(page).getByRole("cell", { name })).toBeVisible();
  await accept(page);
  await expect(page.getByRole("option", { name })).toBeVisible();
  const picture = page.locator("bp-network");
  await picture
    .getByRole("button", { name: /export|download|save/i })
    .first()
    .click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    picture.getByRole("button", { name: /SVG/ }).click(),
  ]);
  const svg = readFileSync(await download.path(), "utf8");
  expect([svg.includes("&lt;img"), svg.includes("<img")]).toEqual([true, false]);
  await choose(page, "Edit this problem");
  await expect(page.getByRole("cell", { name })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
});
