import { signal } from "@preact/signals-core";
import type { ReactiveController, ReactiveElement } from "lit";
import type { ColourScale } from "./colour.ts";

/** The size of an element, or of one child, in CSS pixels. The host updates when it changes; it is 0 at first. */
export class Size implements ReactiveController {
  width = 0;
  height = 0;
  readonly #host: ReactiveElement;
  readonly #selector: string | undefined;
  #watched: Element | null = null;
  readonly #observer = new ResizeObserver(([entry]) => {
    this.width = Math.floor(entry?.contentRect.width ?? 0);
    this.height = Math.floor(entry?.contentRect.height ?? 0);
    this.#host.requestUpdate();
  });

  constructor(host: ReactiveElement, selector?: string) {
    this.#host = host;
    this.#selector = selector;
    host.addController(this);
  }

  hostUpdated(): void {
    const target = this.#selector ? this.#host.renderRoot.querySelector(this.#selector) : this.#host;
    if (target === this.#watched) return;
    this.#observer.disconnect();
    this.#watched = target;
    if (target) this.#observer.observe(target);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#watched = null;
  }
}

export const pixelRatio = signal(1);
(function followPixelRatio(): void {
  pixelRatio.value = devicePixelRatio;
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, {
    once: true,
  });
})();

/** Clears a canvas and gives a context that draws in CSS pixels at the screen's own resolution. */
export function sharpContext(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const ratio = pixelRatio.value;
  canvas.width = Math.max(1, Math.round(width * ratio));
  canvas.height = Math.max(1, Math.round(height * ratio));
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(ratio, ratio);
  return context;
}

/** One pixel per value, row by row, ready for `drawImage`. With `upwards`, row 0 is at the bottom. */
export function heatImage(
  values: ArrayLike<number>,
  columns: number,
  scale: Pick<ColourScale, "rgb">,
  upwards = false,
): OffscreenCanvas {
  const rows = Math.ceil(values.length / columns);
  const image = new ImageData(columns, rows);
  for (let index = 0; index < values.length; index++) {
    const row = Math.floor(index / columns);
    const at = 4 * ((upwards ? rows - 1 - row : row) * columns + (index % columns));
    const rgb = scale.rgb(values[index] as number);
    image.data[at] = rgb[0];
    image.data[at + 1] = rgb[1];
    image.data[at + 2] = rgb[2];
    image.data[at + 3] = 255;
  }
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** Where a pointer is, in CSS pixels from the top left of the element that listens. */
export function pointerAt(event: MouseEvent): [number, number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}
