import { computed, effect, signal } from "@preact/signals-core";

export type Theme = "light" | "dark";

/** Every colour, as [light, dark]. CSS reads `var(--name)`; canvas code reads `palette.value.name`. */
const colours = {
  paper: ["#f8f6f1", "#14171b"],
  surface: ["#ffffff", "#1c2026"],
  sunken: ["#f1eee7", "#272c34"],
  ink: ["#1e2329", "#e9e7e2"],
  muted: ["#5c626b", "#a3a9b2"],
  axis: ["#868b93", "#7b828d"],
  line: ["#e2ded4", "#333943"],
  accent: ["#0d6a61", "#62cfc0"],
  tint: ["#e2f1ed", "#1c3735"],
  mark: ["#c77c00", "#ffc247"],
  glow: ["#fdf0cd", "#3f3417"],
  danger: ["#a8261c", "#ff9c90"],
  positive: ["#c3312b", "#f4705f"],
  zero: ["#ebeae7", "#383c43"],
  negative: ["#1f62ad", "#5ea8f5"],
  series0: ["#0d6a61", "#62cfc0"],
  series1: ["#a85a00", "#f2b04d"],
  series2: ["#7446b8", "#bda0f5"],
  series3: ["#55730f", "#aed05c"],
  series4: ["#b02f7a", "#f58fc6"],
  series5: ["#4d5b70", "#aab8cc"],
} as const;

export type Palette = Record<keyof typeof colours, string>;

const fonts = `
  --sans: -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
  --serif: Charter, "Bitstream Charter", "Iowan Old Style", "Sitka Text", Cambria, Georgia, "Times New Roman", serif;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace;`;

/** A signal that follows a media query. */
function media(query: string): { readonly value: boolean } {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemIsDark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");

/** The reader's choice; null follows the system. */
export const chosenTheme = signal<Theme | null>(null);
export const theme = computed<Theme>(() => chosenTheme.value ?? (systemIsDark.value ? "dark" : "light"));

export const palette = computed<Palette>(() => {
  const column = theme.value === "dark" ? 1 : 0;
  return Object.fromEntries(Object.entries(colours).map(([name, pair]) => [name, pair[column]])) as Palette;
});

/** The colour of the nth line or category. None is red or blue, which mean sign. */
export function seriesColour(index: number): string {
  return palette.value[`series${index % 6}` as keyof Palette];
}

/** Adopted by every element, so a host page's own variables cannot leak in. */
export const tokens = new CSSStyleSheet();
effect(() => {
  const variables = Object.entries(palette.value).map(([name, colour]) => `--${name}: ${colour};`);
  tokens.replaceSync(`:host, :root { color-scheme: ${theme.value}; ${variables.join("")} ${fonts} }`);
});
