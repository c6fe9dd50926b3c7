import { readdirSync, readFileSync } from "node:fs";
import { init, Lab, preset, presets } from "bp-lab";
import { beforeAll, expect, test } from "vitest";
import { projects, toText } from "../../scripts/presets/documents.mjs";

const folder = new URL("../../crate/presets/", import.meta.url);

beforeAll(() => init());

test("the list names every file", () => {
  const files = readdirSync(folder).filter((file) => file !== "index.json");
  expect(presets.map(({ name }) => `${name}.json`).sort()).toEqual(files.sort());
});

test.each(presets)("$name loads, and trains", async ({ name, title }) => {
  const project = await preset(name);
  expect(project.title).toBe(title);
  expect(new Lab(project).train({ epochs: 1 })).toMatchObject({ epoch: 1, stopped: "epochs" });
});

test("the generated presets are what their script writes", () => {
  for (const [name, project] of Object.entries(projects)) {
    expect(readFileSync(new URL(`${name}.json`, folder), "utf8"), name).toBe(toText(project));
  }
});

test("the digits keep their credit", () => {
  expect(presets.find(({ name }) => name === "digits").credit).toMatch(/Alpaydin.*Kaynak.*CC BY 4\.0/);
});

test("the digits are loaded only on demand", () => {
  expect(readFileSync(new URL("../../dist/bp.js", import.meta.url), "utf8")).not.toContain("9 #100");
});
