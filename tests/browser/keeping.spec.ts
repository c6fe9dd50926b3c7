import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { SHAPES } from "./shapes.ts";
import { expect, test } from "./support.ts";
import {
  button,
  chooseFile,
  clickValue,
  epoch,
  field,
  open,
  openProject,
  reading,
  runTo,
  status,
  type,
  weights,
} from "./workbench.ts";

const stored = (name) => readFileSync(new URL(`../data/stored/${name}`, import.meta.url), "utf8").trim();
const saved = (page) => expect(page.locator("bp-keeping .state")).toHaveText("Saved");
const linkOf = (text) => `#/lab/xor?work=${deflateSync(text).toString("base64url")}`;

function putAutosave(page, { entry, text }) {
  return page.evaluate(
    ([entry, text]) =>
      new Promise((resolve) => {
        indexedDB.open("bp-lab").onsuccess = ({ target }) => {
          const transaction = target.result.transaction(["entries", "texts"], "readwrite");
          transaction.objectStore("entries").put(entry, entry.id);
          transaction.objectStore("texts").put(text, entry.id);
          transaction.oncomplete = () => resolve(null);
        };
      }),
    [entry, text],
  );
}

test("work survives a reload, and two tabs each keep their own", async ({ page, context }) => {
  await open(page);
  await runTo(page, "30");
  await saved(page);

  const other = await context.newPage();
  await open(other);
  await expect(epoch(other)).toHaveText("30");
  await type(other, "Seed", "7");
  await button(other, "Step epoch").click();
  await expect(epoch(other)).toHaveText("1");
  await saved(other);

  await page.reload();
  await expect(epoch(page)).toHaveText("30");
  await runTo(page, "289", "Keep going");
  await saved(page);
  await other.reload();
  await expect(epoch(other)).toHaveText("1");
  await expect(field(other, "Seed")).toHaveValue("7");
});

test("a link holds edits, options, a half-done shuffled epoch and the view", async ({ page, browser }) => {
  await open(page, "#/lab/xor?order=permuted&batch=1");
  await clickValue(page, "0.27");
  await type(page, "Set this weight", "1.25");
  await runTo(page, "30");
  await type(page, "Learning rate", "0.3");
  await button(page, "Step pattern").click();
  await expect(epoch(page)).toHaveText("30 +1/4");
  await page.getByRole("radio", { name: "Matrix" }).check();
  await button(page, "Share").click();
  const link = await field(page, "Link to this work").inputValue();
  await page.keyboard.press("Escape");

  const friend = await browser.newPage();
  await open(friend, link);
  await expect(friend.getByRole("radio", { name: "Matrix" })).toBeChecked();
  await expect(reading(friend)).toHaveText(await reading(page).innerText());
  for (const each of [page, friend]) await runTo(each, "60");
  expect(await weights(friend)).toEqual(await weights(page));
  await friend.close();
});

test("a saved file goes on like the uninterrupted run, and opening it keeps the autosave", async ({
  page,
}) => {
  await open(page);
  await runTo(page, "30");
  await button(page, "File").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save as a file").click(),
  ]);
  expect(download.suggestedFilename()).toBe("xor-epoch-30.bp.json");
  await runTo(page, "60");
  const uninterrupted = await weights(page);
  await runTo(page, "90");

  await chooseFile(page, "work.json", readFileSync(await download.path(), "utf8"));
  await expect(epoch(page)).toHaveText("30");
  await runTo(page, "60");
  expect(await weights(page)).toEqual(uninterrupted);
  await button(page, "File").click();
  await page.getByRole("button", { name: "XOR, epoch 90" }).click();
  await expect(epoch(page)).toHaveText("90");
});

test("work too large for a link is offered as a file", async ({ page }) => {
  await open(page);
  await openProject(page, SHAPES.at(-1));
  await button(page, "Share").click();
  await expect(page.getByText("too large for a link")).toBeVisible();
  await expect(button(page, "Save as a file")).toBeVisible();
});

const FORMAT_1 = {
  file: (page) => chooseFile(page, "work.json", stored("file-1.bp.json")),
  link: (page) => page.goto(stored("link-1.txt")),
  autosave: async (page) => {
    await putAutosave(page, JSON.parse(stored("autosave-1.json")));
    await page.reload();
  },
};
for (const [kind, bring] of Object.entries(FORMAT_1)) {
  test(`a format 1 ${kind} still opens and finishes the exercise`, async ({ page }) => {
    await open(page);
    await bring(page);
    await expect(epoch(page)).toHaveText("120");
    await expect(page.getByRole("heading", { name: "Delta of output for p11" })).toBeVisible();
    await runTo(page, "289", "Keep going");
    await expect(status(page)).toContainText("0.0398");
  });
}

test("damaged, newer and oversized work is refused, and the open work stays", async ({ page }) => {
  await open(page);
  await runTo(page, "30");
  await saved(page);
  const good = stored("file-1.bp.json");
  const newer = JSON.stringify({ ...JSON.parse(good), format: 2 });
  const attempts = [
    [() => chooseFile(page, "cut.json", good.slice(0, 900)), /“cut.json” could not be opened. It is damaged/],
    [() => chooseFile(page, "newer.json", newer), /newer bp lab/],
    [
      () => chooseFile(page, "inner.json", JSON.stringify({ ...JSON.parse(good), lab: "{}" })),
      /“inner.json” could not/,
    ],
    [() => page.goto(stored("link-1.txt").slice(0, -40)), /link could not be opened. It is damaged/],
    [() => page.goto(linkOf(newer)), /newer bp lab/],
    [() => page.goto(linkOf(good + " ".repeat(2 ** 21))), /1 MB/],
    [() => page.goto("#/lab/xor?lrate=-1"), /lrate/],
  ];
  for (const [attempt, message] of attempts) {
    await attempt();
    await expect(page.getByRole("alert")).toHaveText(message);
    await expect(epoch(page)).toHaveText("30");
  }
});

test("a damaged autosave is reported and left alone", async ({ page }) => {
  await open(page);
  const { entry, text } = JSON.parse(stored("autosave-1.json"));
  await putAutosave(page, { entry, text: text.slice(0, 500) });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("autosaved work could not be opened");
  await runTo(page, "30");
  await saved(page);
  await button(page, "File").click();
  await expect(page.getByRole("button", { name: "XOR, epoch 120" })).toBeVisible();
});

const STORAGE_FAULTS = {
  unavailable: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("No room", "QuotaExceededError");
    };
  },
};
for (const [fault, install] of Object.entries(STORAGE_FAULTS)) {
  test(`when storage is ${fault}, the lab says so and still trains`, async ({ page }) => {
    await page.addInitScript(install);
    await open(page);
    await runTo(page, "30");
    await expect(page.getByRole("alert")).toContainText(`storage is ${fault}`);
  });
}
