import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { button, complete, openLesson, practise } from "./course.ts";
import { deepMarkup, expect, expectNoSidewaysScroll, PHONE, test } from "./support.ts";

const names = readdirSync(new URL("../../www/lessons/", import.meta.url)).map((file) =>
  file.replace(/\.md$/, ""),
);

for (const name of names) {
  test(`a student completes the lesson ${name}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await openLesson(page, name);
    for (const block of await page.locator("bp-question, bp-step, bp-practice").all()) {
      const kind = await block.evaluate((element) => element.localName);
      if (kind === "bp-question") await complete(block);
      else if (kind === "bp-practice") await practise(block);
      else {
        await block.getByRole("button").click({ force: true });
        await expect(block).toContainText("The network is at this point");
      }
    }
    await expect(page.locator("footer .tally")).toHaveText(/^((\d+) of \2 questions done)?$/);
    await expect(page.locator(".quote", { hasText: /^(…|–)$/ })).toHaveCount(0);
    await expect(page.locator(".problem").filter({ hasText: /\S/ })).toHaveText([]);
    expect(await deepMarkup(page)).not.toMatch(/NaN|\{\{|\$\$/);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
    await page.setViewportSize(PHONE);
    await expectNoSidewaysScroll(page);

    await page.goto("#/lesson");
    await expect(button(page, "Export progress")).toBeVisible();
    await expect(page.locator(`li a[href="#/lesson/${name}"]`)).toContainText(/Complete|1 solved/);
  });
}
