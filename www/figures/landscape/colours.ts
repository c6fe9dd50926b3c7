import { computed } from "@preact/signals-core";
import { type ColourScale, colourScale, ramp } from "../../kit/colour.ts";
import { seriesColour, theme } from "../../kit/theme.ts";
import { PLACE } from "../../state/landscape/basins.ts";

/** From low error to high. Lightness falls evenly, so valleys glow in both themes. */
const HEIGHTS = {
  light: ["#fdfbe0", "#e3f1bd", "#b4dfb7", "#7cc6bb", "#4fa5bf", "#3b80b4", "#355a9c", "#2a3774"],
  dark: ["#e3e4a8", "#a9cf96", "#6db596", "#439596", "#32738d", "#2b527b", "#24355d", "#171c38"],
};
const TIMES = ["#fcf3c8", "#f9c98a", "#ee9675", "#cc677c", "#94487f", "#52306b"];

/** By place: unsettled, uphill, solved, then one for each landmark. */
const PLACES = {
  light: ["#d9d7d2", "#6b3a45", "#a9dbb4", "#f7e6a0", "#97c2e8", "#cdb6e8", "#f4b9a0", "#8fd3cd", "#ebb1d0"],
  dark: ["#3c4048", "#8a3b47", "#3f7d55", "#94803a", "#35628f", "#67509a", "#9a5a3e", "#2c7a75", "#8f4670"],
};

const heights = computed(() => ramp(HEIGHTS[theme.value]));

/** A colour for each band, from 0 below the first level. Bands differ evenly in colour, though not in error. */
export function bandScale(levels: number): ColourScale {
  return colourScale(heights.value, 0, levels);
}

/** Over the logarithm of the epochs. */
export function timeScale(epochs: number): ColourScale {
  return colourScale(ramp(TIMES), 0, Math.log(epochs + 1));
}

export function placeColour(place: number): string {
  const [colours, fixed] = [PLACES[theme.value], PLACE.firstLandmark];
  return colours[place < fixed ? place : fixed + ((place - fixed) % (colours.length - fixed))] as string;
}

/** The warm colours come first, since they stand out on the map. */
export function pathColour(slot: number): string {
  return seriesColour([4, 1, 2, 3, 5, 0][slot] as number);
}
