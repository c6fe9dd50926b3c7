import { expect, test } from "vitest";
import { spreadsOf } from "../../www/pages/course/spreads.ts";
import { parseLesson } from "../../www/state/course/format.ts";
import { parseQuote, writeQuote } from "../../www/state/course/meaning.ts";
import { importProgress } from "../../www/state/course/progress.ts";

const HEAD = "---\ntitle: Mine\n---\n";
const NETWORK = "::: network n\npreset: xor\n:::\n";
const FIGURE = "::: figure\nshow: curve\n:::\n";

test("a question is split into settings, text, choices, hint and solution", () => {
  const text =
    "::: choice 1a\nat: run 3\nWhich?\n- [x] This\n- [if tss < 1] That => No.\n:: hint\nLook.\n:: solution\nSo.\n:::";
  expect(parseLesson((HEAD + NETWORK + text).replaceAll("\n", "\r\n")).blocks[1]).toEqual({
    kind: "choice",
    name: "1a",
    line: 7,
    network: "n",
    settings: { at: "run 3" },
    body: "Which?\n",
    hint: "Look.\n",
    solution: "So.\n",
    choices: [
      { condition: "1", text: "This", reply: "" },
      { condition: "tss < 1", text: "That", reply: "No." },
    ],
  });
});

test.each([
  ["No title", "Line 1: a lesson begins"],
  [`${HEAD}::: note\nOpen`, "Line 4: this block is not closed"],
  [`${HEAD}::: constructor\n:::`, 'no block "constructor"'],
  [HEAD + FIGURE, "a network block must come first"],
  [HEAD + NETWORK + NETWORK, 'the name "n" is taken'],
  [`${HEAD + NETWORK}::: number 1\nanswr: tss\n:::`, 'no setting "answr"'],
  [`${HEAD + NETWORK}::: number 1\n:::`, 'needs the setting "answer"'],
  [`${HEAD + NETWORK}::: choice 1\n- [x] Alone\n:::`, "two choices or more"],
  [HEAD + "::: note\n:::\n".repeat(401), "the limit is 400 blocks"],
  [HEAD + "a".repeat(200_000), "200,000 characters"],
])("fault %# is refused with its cause", (text, cause) => {
  expect(() => parseLesson(text)).toThrow(cause);
});

test("a figure stands beside its section from the heading on, and lasts until the next", () => {
  const { blocks } = parseLesson(`${HEAD + NETWORK}Intro\n${FIGURE}## One\n## Two\n${FIGURE}After\n`);
  const texts = spreadsOf(blocks).map(({ before, after }) =>
    [...before, ...after].map(({ body }) => body.trim()),
  );
  expect(texts).toEqual([
    ["Intro", "## One"],
    ["## Two", "After"],
  ]);
});

test("a quote is written as it asks", () => {
  expect(parseQuote("tss:4 @ seed 2; run 30 in wide")).toMatchObject({
    formula: "tss",
    script: "seed 2; run 30",
    network: "wide",
  });
  expect(parseQuote("most :: wrong = 0")).toMatchObject({ formula: "wrong = 0", words: "most" });
  const cases = [
    ["x", 0.40025, "0.400"],
    ["x", -0.5, "−0.5"],
    ["x", 1840, "1,840"],
    ["x:2", 1, "1.00"],
    ["x:%", 0.912, "91%"],
  ] as const;
  for (const [source, value, text] of cases) expect(writeQuote(parseQuote(source), value)).toBe(text);
});

test("a lesson reads the same with old line ends, trailing spaces and blank lines at the end", () => {
  const text = `${HEAD + NETWORK}Intro\n${FIGURE}After\n`;
  expect(parseLesson(`${text.replaceAll("\n", "  \r")}\r\r`)).toEqual(parseLesson(text));
});

test("a progress file with a damaged answer is refused whole", () => {
  const answers = { 1: { text: "0.5", verdict: "right" }, 2: { text: null, verdict: "given" } };
  const file = JSON.stringify({ kind: "bp-lab progress", format: 1, lessons: { xor: { answers } } });
  expect(() => importProgress(file, [])).toThrow("damaged, so nothing was imported");
});
