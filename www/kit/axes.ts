import { range, ticks } from "d3-array";
import { nothing, type SVGTemplateResult, svg } from "lit";
import { brief } from "./format.ts";

export type Span = readonly [number, number];

/** Maps values to pixels. */
export interface Scale {
  (value: number): number;
  domain: Span;
  pixels: Span;
  invert(pixel: number): number;
  ticks(count: number): number[];
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function linearScale(domain: Span, pixels: Span): Scale {
  const slope = (pixels[1] - pixels[0]) / (domain[1] - domain[0] || 1);
  return Object.assign((value: number) => pixels[0] + (value - domain[0]) * slope, {
    domain,
    pixels,
    invert: (pixel: number) => domain[0] + (pixel - pixels[0]) / slope,
    ticks: (count: number) => ticks(domain[0], domain[1], count),
  });
}

/** Values at or below zero sit at the low end. */
export function logScale(domain: Span, pixels: Span): Scale {
  const [low, high] = [Math.log10(domain[0]), Math.log10(domain[1])];
  const inner = linearScale([low, high], pixels);
  return Object.assign((value: number) => inner(value > 0 ? Math.log10(value) : low), {
    domain,
    pixels,
    invert: (pixel: number) => 10 ** inner.invert(pixel),
    ticks: (count: number) =>
      high - low < 1
        ? ticks(domain[0], domain[1], count)
        : range(Math.ceil(low), high + 1e-9, Math.ceil((high - low) / count)).map((power) =>
            Number(`1e${power}`),
          ),
  });
}

/** A short label for a tick: 0.5, 2000, 50k, 1M. */
export function tickLabel(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e4 && size < 1e6) return `${brief(value / 1e3)}k`;
  if (size >= 1e6 && size < 1e9) return `${brief(value / 1e6)}M`;
  return brief(value);
}

export interface AxesOptions {
  xLabel: string;
  yLabel: string;
  grid?: boolean;
  /** Ticks only at whole numbers of x, as for epochs. */
  wholeX?: boolean;
}

/** The room that `axes` needs around the plot. */
export const MARGIN = { top: 10, right: 12, bottom: 36, left: 52 } as const;

/** Labelled axes along the bottom and left of the area that the scales cover; y's pixels run from bottom to top. */
export function axes(x: Scale, y: Scale, { xLabel, yLabel, grid, wholeX }: AxesOptions): SVGTemplateResult {
  const [left, right] = x.pixels;
  const [bottom, top] = y.pixels;
  const xTicks = x
    .ticks(Math.max(2, (right - left) / 70))
    .filter((tick) => !wholeX || Number.isInteger(tick));
  const yTicks = y.ticks(Math.max(2, (bottom - top) / 44));
  const labelWidth = 6 * Math.max(1, ...yTicks.map((tick) => tickLabel(tick).length));
  return svg`<g class="axis">
    ${yTicks.map(
      (tick) => svg`
        ${grid ? svg`<line class="grid" x1=${left} x2=${right} y1=${y(tick)} y2=${y(tick)} />` : nothing}
        <line x1=${left - 4} x2=${left} y1=${y(tick)} y2=${y(tick)} />
        <text x=${left - 7} y=${y(tick) + 4} text-anchor="end">${tickLabel(tick)}</text>`,
    )}
    ${xTicks.map(
      (tick) => svg`
        <line x1=${x(tick)} x2=${x(tick)} y1=${bottom} y2=${bottom + 4} />
        <text x=${x(tick)} y=${bottom + 16} text-anchor="middle">${tickLabel(tick)}</text>`,
    )}
    <path d="M${left},${top}V${bottom}H${right}" />
    <text class="title" x=${(left + right) / 2} y=${bottom + 32} text-anchor="middle">${xLabel}</text>
    <text class="title" text-anchor="middle"
      transform="translate(${left - Math.min(labelWidth + 16, 42)},${(top + bottom) / 2}) rotate(-90)">${yLabel}</text>
  </g>`;
}
