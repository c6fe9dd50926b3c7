import { computed } from "@preact/signals-core";
import { palette } from "./theme.ts";

export type Rgb = readonly [number, number, number];

export interface ColourScale {
  min: number;
  max: number;
  rgb(value: number): Rgb;
  colour(value: number): string;
  /** Black or white, whichever reads on `colour(value)`. */
  ink(value: number): string;
}

const STEPS = 255;

function parseHex(hex: string): Rgb {
  const packed = Number.parseInt(hex.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

/** A look-up table through evenly spaced `#rrggbb` stops. */
export function ramp(stops: readonly string[]): Rgb[] {
  const colours = stops.map(parseHex);
  return Array.from({ length: STEPS }, (_, step) => {
    const position = (step / (STEPS - 1)) * (colours.length - 1);
    const index = Math.min(Math.floor(position), colours.length - 2);
    const [from, to] = colours.slice(index) as [Rgb, Rgb];
    const mix = (channel: 0 | 1 | 2): number =>
      Math.round(from[channel] + (to[channel] - from[channel]) * (position - index));
    return [mix(0), mix(1), mix(2)];
  });
}

function isDark([red, green, blue]: Rgb): boolean {
  const linear = (channel: number): number => ((channel / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) < 0.179;
}

/** Spreads a ramp over min…max. Values beyond take the end colours, and NaN the middle one. */
export function colourScale(table: Rgb[], min: number, max: number): ColourScale {
  const rgb = (value: number): Rgb => {
    const share = Math.max(0, Math.min(1, (value - min) / (max - min)));
    return table[Math.round((Number.isNaN(share) ? 0.5 : share) * (STEPS - 1))] as Rgb;
  };
  return {
    min,
    max,
    rgb,
    colour: (value) => `rgb(${rgb(value).join(" ")})`,
    ink: (value) => (isDark(rgb(value)) ? "#fff" : "#000"),
  };
}

const signedRamp = computed(() => ramp([palette.value.negative, palette.value.zero, palette.value.positive]));

/** Blue at −limit, grey at zero, red at +limit. */
export function signedScale(limit: number): ColourScale {
  return colourScale(signedRamp.value, -limit, limit);
}

/** The same hues, paler, for a whole area that lines and points are drawn on. */
export function paleScale(min: number, max: number): ColourScale {
  return { ...signedScale(1.55 * Math.max(-min, max)), min, max };
}

/** The least of 1, 2, 5, 10… (or 0.5, 0.2…) that covers every value and `floor`, so that a legend seldom changes. */
export function niceLimit(values: Iterable<number>, floor = 1e-12): number {
  let largest = floor;
  for (const value of values)
    if (Math.abs(value) > largest && Number.isFinite(value)) largest = Math.abs(value);
  const exponent = Math.floor(Math.log10(largest));
  return (
    [1, 2, 5, 10].map((step) => Number(`${step}e${exponent}`)).find((limit) => limit >= largest) ?? largest
  );
}
