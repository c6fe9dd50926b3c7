import { expect } from "./support.ts";
import { button, open } from "./workbench.ts";

export const project = (page) => page.locator("bp-lab").evaluate((lab) => lab.store.lab.project());
export const saved = (page) => expect(page.locator("bp-keeping .state")).toHaveText("Saved");
export const dialog = (page) => page.getByRole("dialog");
export const cell = (page) => page.getByRole("textbox", { name: /^Cell/ });

export async function choose(page, item) {
  await page.getByRole("button", { name: /^(Your own problem|Edit)$/ }).click();
  await page.getByRole("button", { name: item }).click();
}

export async function openEditor(page, preset = "xor") {
  await open(page, `#/lab/${preset}`);
  await choose(page, "Edit this problem");
  await expect(cell(page)).toBeVisible();
}

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of files)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      return transfer;
    },
    files.map(({ name, bytes }) => [name, bytes.toString("base64")]),
  );
  await page.locator("bp-lab .bench").dispatchEvent("drop", { dataTransfer });
}

export async function accept(page) {
  await button(page, "Import").click();
  await expect(dialog(page)).toBeHidden();
}

export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await cell(page).press("ControlOrMeta+v");
}

export function accuracy(page) {
  return page.locator("bp-lab").evaluate(async ({ store }) => (await store.lab.accuracy()).train.share);
}
