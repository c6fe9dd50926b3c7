import { chromiumOptions } from "../../scripts/lib/chromium.mjs";
import { openMap, type } from "./landscape-map.ts";
import { expect, test } from "./support.ts";

const options = chromiumOptions();
test.use({
  launchOptions: {
    ...options,
    args: [...options.args, "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  },
});

test("the 3-D view loads on demand, turns, and follows the paths", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await openMap(page, "#/landscape/1-1-1");
  expect(fetched.join()).not.toContain("solid");
  await page.getByRole("radio", { name: "3-D" }).click();
  const view = page.getByRole("application", { name: "3-D view of tss" });
  const picture = () => view.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await expect.poll(async () => (await picture()).length).toBeGreaterThan(50_000);
  for (const change of [() => view.press("ArrowLeft"), () => type(page, "Start: input → hidden", "6")]) {
    const before = await picture();
    await change();
    await expect.poll(async () => (await picture()) !== before).toBe(true);
  }
});
