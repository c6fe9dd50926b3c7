import type { Page } from "@playwright/test";
import { expect } from "./support.ts";

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole("textbox", { name });
export const epoch = (page: Page) => page.locator("bp-controls .epoch dd");
export const reading = (page: Page) => page.locator("bp-readout .result");
export const status = (page: Page) => page.locator("bp-curves .status");
export const curve = (page: Page) => page.getByRole("slider", { name: "by epoch" });

export async function open(page: Page, address = "#/lab/xor") {
  await page.goto(address);
  await expect(button(page, "Run")).toBeVisible();
}

export async function type(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

export async function fullSpeed(page: Page) {
  await page.getByRole("slider", { name: "Speed" }).press("End");
}

export async function runTo(page: Page, expected: string, name = "Run") {
  await fullSpeed(page);
  await button(page, name).click();
  await expect(epoch(page)).toHaveText(expected);
  await expect(button(page, "Run")).toBeVisible();
}

/** Clicks the picture of the network where it shows this text. */
export async function clickValue(page: Page, text: string) {
  await page.locator("bp-network svg text", { hasText: text }).first().click({ force: true });
}

/** The weights, to the last bit. */
export function weights(page: Page) {
  return page.locator("bp-lab").evaluate(async (lab) => [...(await lab.store.lab.weightValues())]);
}

export function chooseFile(page: Page, name: string, text: string) {
  return page
    .locator("bp-keeping input[type=file]")
    .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}

export async function openProject(page: Page, project: { title: string }) {
  await chooseFile(page, "project.json", JSON.stringify(project));
  await expect(button(page, `Problem: ${project.title}`)).toBeVisible();
}
