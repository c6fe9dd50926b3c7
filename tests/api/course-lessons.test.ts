import { readdirSync, readFileSync } from "node:fs";
import { init, Lab } from "bp-lab";
import { beforeAll, describe, expect, test } from "vitest";
import { isQuestion, itemsOf, parseLesson } from "../../www/state/course/format.ts";
import { parseQuote, projectOf, questionOf, stateOf } from "../../www/state/course/meaning.ts";

const folder = new URL("../../www/lessons/", import.meta.url);
const names = readdirSync(folder).map((file) => file.replace(/\.md$/, ""));

beforeAll(() => init());

describe.each(names)("the lesson %s", (name) => {
  const lesson = parseLesson(readFileSync(new URL(`${name}.md`, folder), "utf8"));
  const labs = new Map<string, Lab>();
  const lab = (network: string) => labs.get(network) as Lab;
  const performed = (network: string, script = "") => Lab.load(lab(network).rehearse({ script }).saved);

  beforeAll(async () => {
    for (const block of lesson.blocks.filter(({ kind }) => kind === "network")) {
      labs.set(block.name, new Lab(await projectOf(block)));
      labs.set(block.name, performed(block.name, block.settings.setup));
    }
  });

  test("says what it is, and links only to lessons that exist", () => {
    expect([lesson.summary, lesson.part, lesson.order, lesson.minutes].every(Boolean)).toBe(true);
    const text = JSON.stringify(lesson.blocks);
    for (const [, linked] of text.matchAll(/\(#\/lesson\/([\w-]+)/g)) expect.soft(names).toContain(linked);
  });

  test("quotes numbers that exist, and makes claims that hold", { timeout: 120_000 }, () => {
    for (const block of lesson.blocks) {
      const { body, hint, solution, choices, settings } = block;
      const text = [
        body,
        hint,
        solution,
        settings.mistake,
        ...choices.flatMap((it) => [it.text, it.reply]),
      ].join("\n");
      const claims = block.kind === "check" ? itemsOf(body, "\n").map((line) => `claim :: ${line}`) : [];
      const quotes =
        block.kind === "network" ? [] : [...text.matchAll(/\{\{([^{}]+)\}\}/g)].map(([, source]) => source);
      for (const source of [...claims, ...quotes]) {
        const { formula, words, network = block.network, script = stateOf(block) } = parseQuote(source);
        const { value } = lab(network).measure({ formula, after: script });
        if (process.env.QUOTES) console.log(`${name}:${block.line} ${source} → ${value}`);
        if (words === undefined)
          expect.soft(Number.isFinite(value), `line ${block.line}: ${source}`).toBe(true);
        else expect.soft(value, `line ${block.line}: ${source}`).toBe(1);
      }
    }
  });

  test("has steps that can be reached and questions that can be answered", { timeout: 120_000 }, () => {
    const given = new Map<string, string>();
    for (const block of lesson.blocks) {
      const { kind, settings, network, line } = block;
      if (kind === "step") {
        const formula = settings.until ?? "1";
        expect.soft(lab(network).measure({ formula, after: settings.do }).value, `line ${line}`).toBe(1);
      }
      if (!isQuestion(block)) continue;
      const question = questionOf(block, (other) => given.get(other));
      const reader = stateOf(block) === undefined ? performed(network, settings.do) : lab(network);
      const { model, measured } = reader.mark({ question });
      const answer = model ?? String(measured?.value ?? "Some words.");
      given.set(block.name, answer);
      expect
        .soft(reader.mark({ question, answer }).verdict, `line ${line}`)
        .toBe(kind === "text" ? "given" : "right");
      if (kind === "goal")
        expect.soft(lab(network).mark({ question }).verdict, `line ${line}, untouched`).toBe("wrong");
    }
  });
});
