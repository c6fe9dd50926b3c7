import { expect } from "./support.ts";

export const mapOf = (page) => page.getByRole("application", { name: /^Map of/ });

export async function openMap(page, address) {
  await page.goto(address);
  await expect(mapOf(page)).toHaveAttribute("aria-busy", "false");
}

/** Where a point of the usual ±8 view is on screen. */
export async function screenPoint(page, x, y) {
  const box = await mapOf(page).boundingBox();
  return [box.x + (box.width * (x + 8)) / 16, box.y + (box.height * (8 - y)) / 16];
}

export async function type(page, name, text) {
  const field = page.getByRole("textbox", { name });
  await field.fill(text);
  await field.press("Enter");
}
