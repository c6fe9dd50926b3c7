import { birds } from "../files/samples.ts";
import { accept, accuracy, cell, choose, openEditor, paste, project, saved } from "./editor.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./support.ts";
import { button, epoch, field, open, runTo, status, type, weights } from "./workbench.ts";

const pool = (page, name) => page.getByRole("group", { name: `Pool ${name}`, exact: true });
const expectProject = (page, part) => expect.poll(async () => part(await project(page)));
const sizes = ({ network }) => network.pools.map(({ name, units }) => `${name} ${units}`).join(", ");
const rows = ({ patterns }) =>
  patterns.map(({ input, target }) => [...input, ...target].map(String).join(" "));

async function typeIn(place, label, text) {
  await place.getByLabel(label).fill(text);
  await place.getByLabel(label).press("Enter");
}

test("a new user builds 3-bit parity from nothing and solves it", async ({ page }) => {
  await open(page);
  await choose(page, "New problem");
  await type(page, "Truth table of", "A xor B xor C");
  await expect(page.getByRole("cell", { name: "p111" })).toBeVisible();
  await type(page, "Title", "Parity");
  await expectAccessible(page);
  await button(page, "Done").click();
  await expect(button(page, "Run")).toBeFocused();
  await button(page, "Run").click();
  await expect(status(page)).toContainText("Learned at epoch");
  expect(await accuracy(page)).toBe(1);
  const reached = await epoch(page).textContent();
  await saved(page);
  await page.reload();
  await expect(button(page, "Problem: Parity")).toBeVisible();
  await expect(epoch(page)).toHaveText(reached);
});

test("network edits keep the other weights, explain refusals, and undo to the trained lab", async ({
  page,
}) => {
  await open(page);
  await runTo(page, "30");
  const learned = await weights(page);
  await choose(page, "Edit this problem");
  await typeIn(pool(page, "hidden"), "Units", "3");
  await typeIn(pool(page, "hidden"), "Name", "middle");
  await pool(page, "middle").getByLabel("Activation").selectOption("tanh");
  await page.getByLabel("Connect input to output").check();
  await expect(page.getByLabel("Settings of").locator(":checked")).toHaveText("input → output");
  await type(page, "Starting value", "−0,25");
  await page.getByLabel("Sign").selectOption("negative");
  await page.getByLabel("Learning", { exact: true }).selectOption("frozen");
  await type(page, "Own learning rate", "0.1");
  await type(page, "Link name", "skip");
  const skip = {
    from: "input",
    to: "output",
    weights: -0.25,
    sign: "negative",
    frozen: true,
    lrate: 0.1,
    link: "skip",
  };
  await expectProject(page, ({ network }) => network.projections.at(-1)).toEqual(skip);
  expect(await weights(page)).toEqual(expect.arrayContaining(learned));

  await typeIn(pool(page, "middle"), "Name", "input");
  await expect(page.getByRole("alert")).toHaveText('Two pools are named "input".');
  await expect(pool(page, "middle").getByLabel("Name")).toHaveValue("middle");
  await expect(button(page, "Remove input")).toBeDisabled();
  await expect(page.getByLabel("Connect middle to middle")).toHaveCount(0);
  await type(page, "Layers", "8-3-8");
  await expectProject(page, sizes).toBe("input 8, hidden 3, output 8");

  for (let step = 0; step < 10; step++) await button(page, "Undo").click();
  await expect(field(page, "Layers")).toHaveValue("2-2-1");
  await button(page, "Done").click();
  await expect(epoch(page)).toHaveText("30");
  expect(await weights(page)).toEqual(learned);
  await button(page, "Redo").click();
  await expectProject(page, sizes).toBe("input 2, hidden 3, output 1");
});

test("the JSON view edits the same document, and puts an error on its line", async ({ page }) => {
  await openEditor(page);
  await page.getByRole("radio", { name: "JSON" }).check();
  const json = field(page, "Project as JSON");
  const text = await json.inputValue();
  const line = text.split("\n").findIndex((line) => line.includes('"role": "hidden"')) + 1;
  await json.fill(text.replace('"hidden", "units": 2', '"hidden", "units": 0'));
  await button(page, "Apply").click();
  await expect(page.getByRole("alert")).toContainText(`line ${line}, network.pools[1].units`);
  await json.fill(text.replace('"hidden", "units": 2', '"hidden", "units": 5'));
  await button(page, "Apply").click();
  await page.getByRole("radio", { name: "Form" }).check();
  await expect(field(page, "Layers")).toHaveValue("2-5-1");
});

test("the grid works by keyboard alone", async ({ page }) => {
  await page.goto("#/lab/new");
  await cell(page).focus();
  for (const text of ["0", "1", "1", "0.5", "-2", "?"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await expectProject(page, rows).toEqual(["0 1 1", "0.5 -2 null"]);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("x\n");
  await expect(page.getByRole("alert")).toHaveText("Input 1 needs a number.");
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("first\n");
  await page.keyboard.press("Control+Enter");
  await expectProject(page, ({ patterns }) => patterns.map(({ name }) => name)).toEqual([
    "first",
    "p1",
    "p2",
  ]);
  await page.keyboard.press("Shift+ArrowUp");
  await page.keyboard.press("Delete");
  await expectProject(page, rows).toEqual(["0 1 1"]);
  await page.keyboard.press("Control+z");
  await expectProject(page, rows).toHaveLength(3);
});

test("pasted cells fill the grid, and ones that do not fit change nothing", async ({ page }) => {
  await openEditor(page);
  await paste(page, "0 0 0\n1 1\n");
  await expect(page.getByRole("alert")).toContainText("line 2: expected 3 values, found 2");
  await expectProject(page, rows).toEqual(["0 0 0", "0 1 1", "1 0 1", "1 1 0"]);
  await paste(page, "7\t8\r\n9\t0,5\r\n");
  await expectProject(page, rows).toEqual(["7 8 0", "9 0.5 1", "1 0 1", "1 1 0"]);
  await paste(page, birds().replaceAll(",", "\t"));
  await button(page, "Import the cells as a new table…").click();
  await accept(page);
  await expectProject(page, sizes).toBe("input 3, hidden 10, output 3");
});

test("at 50,000 rows the grid draws only what is in view, and edits the last", async ({ page }) => {
  await page.goto("#/lab/new");
  await cell(page).focus();
  await paste(page, Array.from({ length: 50_000 }, (_, row) => `${row / 1e5}\t${row % 2}\t0`).join("\n"));
  await expect(page.getByRole("radio", { name: "Train 50,000" })).toBeAttached();
  await cell(page).press("Control+End");
  await expect(page.getByRole("rowheader", { name: "50,000" })).toBeVisible();
  expect(await page.locator("bp-pattern-grid").getByRole("row").count()).toBeLessThan(40);
  await page.keyboard.type("1\n");
  await expect(
    page
      .getByRole("row", { name: /^50,000/ })
      .getByRole("cell")
      .last(),
  ).toHaveText("1");
  await button(page, "Undo").click();
  await expect(
    page
      .getByRole("row", { name: /^50,000/ })
      .getByRole("cell")
      .last(),
  ).toHaveText("0");
});

test("points go onto the plane by pointer or keyboard, on a phone too", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("#/lab/new");
  await page.getByRole("radio", { name: "Plane" }).check();
  const plot = page.locator("bp-pattern-plane .plot");
  await plot.click();
  await expectProject(page, ({ patterns }) => patterns).toMatchObject([
    { input: [expect.closeTo(0, 1), expect.closeTo(0, 1)], target: [1] },
  ]);
  await page.getByRole("radio", { name: "target 0" }).check();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Enter"])
    await page.getByRole("application", { name: "Plane" }).press(key);
  await expectProject(page, rows).toHaveLength(2);
  await plot.click();
  await expectProject(page, rows).toEqual(["0.2 -0.1 0"]);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("a context pool brings sequences, and unfolds into linked copies", async ({ page }) => {
  await openEditor(page);
  await button(page, "Add context pool").click();
  await pool(page, "context").getByLabel("Copies").selectOption("output");
  await typeIn(pool(page, "context"), "Share kept (mu)", "0.5");
  await typeIn(pool(page, "context"), "clearval", "0.25");
  const context = { name: "context", role: "context", units: 1, copies: "output", mu: 0.5, clearval: 0.25 };
  await expectProject(page, ({ network }) => network.pools[1]).toEqual(context);
  await page.getByRole("row", { name: /p10/ }).getByRole("cell").last().click();
  await expectProject(page, ({ patterns }) => patterns.map(({ start }) => start)).toEqual([
    undefined,
    undefined,
    true,
    undefined,
  ]);

  await button(page, "Remove context").click();
  await button(page, "Add context pool").click();
  await expect(pool(page, "context").getByLabel("Copies")).toHaveValue("hidden");
  await page.getByText("Unfold a recurrent pool").click();
  await button(page, "Unfold").click();
  await expectProject(page, sizes).toBe("input t1 2, input 2, hidden t1 2, hidden 2, output 1");
  await expectProject(page, rows).toEqual(["0 0 0 1 1", "1 0 1 1 0"]);
});
