import type { Locator, Page } from "@playwright/test";
import { expect } from "./support.ts";

export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });
export const verdict = (card: Locator) => card.locator(".verdict");
export const question = (page: Page, name: string) =>
  page.locator("bp-question").filter({ has: page.locator("header b span").getByText(name, { exact: true }) });

export async function openLesson(page: Page, name: string) {
  await page.goto(`#/lesson/${name}`);
  await expect(button(page, "Print with my answers")).toBeVisible();
}

/** Shows a lesson as an instructor's link would: as text, outside the course. */
export async function openText(page: Page, body: string) {
  await page.goto("#/lesson");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await page.evaluate((text) => {
    document.body.replaceChildren(Object.assign(document.createElement("bp-lesson"), { text }));
  }, `---\ntitle: Mine\n---\n${body}`);
  await expect(page.locator("bp-lesson h1")).toBeVisible();
}

export async function answer(card: Locator, text: string) {
  await card.getByRole("textbox").fill(text);
  await submit(card);
}

export async function submit(card: Locator) {
  await card.locator(".submit").click();
  await expect(card.locator(".card")).not.toHaveAttribute("aria-busy", "true");
  await expect(verdict(card)).toBeVisible();
}

/** Guesses, and if that fails, reads the solution and answers from it. */
export async function complete(card: Locator) {
  const [radios, field, done] = [card.getByRole("radio"), card.getByRole("textbox"), card.locator(".tick")];
  const isLogic = (await card.locator(".field.wide").count()) > 0;
  if (await radios.count()) await radios.last().check();
  else if (await field.count()) await field.fill(isLogic ? "[A] AND NOT [A]" : "12345");
  await submit(card);
  if (await button(card, "Run and see").count()) await button(card, "Run and see").click();
  else if (!(await done.count())) {
    await button(card, "Solution").click();
    if (await button(card, "Show me").count()) {
      await button(card, "Show me").click();
      await expect(card.locator(".card")).not.toHaveAttribute("aria-busy", "true");
      await submit(card);
    }
    if (!(await done.count())) {
      const model = card.locator(".model");
      if (await radios.count()) await radios.nth(Number(await model.getAttribute("data-choice"))).check();
      else await field.fill((await model.innerText()).trim());
      await submit(card);
    }
  }
  await expect(done).toBeVisible();
}

/** Solves the practice problem on show, with the solution's help at each step. */
export async function practise(card: Locator) {
  const counter = card.locator("header .note");
  const steps = Number(/of (\d+)/.exec((await counter.textContent()) ?? "")?.[1]);
  for (let step = 1; step <= steps; step++) {
    await answer(card, "12345");
    await button(card, "Solution").click();
    await answer(card, await card.locator(".model").innerText());
    await expect(counter).toContainText(`${step} of ${steps}`);
  }
  await expect(verdict(card)).toContainText("Solved");
}
