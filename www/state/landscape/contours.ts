import { range } from "d3-array";
import { contours } from "d3-contour";
import type { LandscapeRequest, Relief } from "../../api/index.ts";
import { compute } from "../../api/workers.ts";
import { clamp } from "../../kit/axes.ts";
import { pause } from "../latest.ts";
import { inTiles } from "./answer.ts";
import type { Frame, Point } from "./frame.ts";

/** Contours are drawn in a square of this side. */
export const SIDE = 1000;

/** The work of the first, quick pass; of one tile; of a pass that is worth no step before it; and of the last. */
const WORK = { quick: 3e7, tile: 1e8, leap: 3e8, most: 2e10 };
const SLICE_MS = 8;

export interface Ground extends Relief {
  frame: Frame;
  /** The grid of `errors`. */
  size: number;
  /** For each level, SVG path data for the land above it. */
  shapes: string[];
  /** The same outlines from the quick pass, for placing labels. */
  rings: Point[][][];
}

export interface GroundQuestion {
  source: string;
  request: LandscapeRequest;
  frame: Frame;
  pixels: number;
  work: number;
}

function ringsAt(errors: Float64Array, size: number, level: number): Point[][] {
  const tracer = contours().size([size, size]);
  const { coordinates } = tracer.contour(errors as unknown as number[], level);
  // d3 puts a value in the middle of its cell, so an outline that meets the edge goes on just outside the square.
  const scale = SIDE / (size - 1);
  return coordinates
    .flat()
    .map((ring) => ring.map(([x = 0, y = 0]) => [(x - 0.5) * scale, SIDE - (y - 0.5) * scale]));
}

/** Leaves out points that lie close together, or on a straight stretch. */
function shapeOf(rings: Point[][]): string {
  let shape = "";
  for (const ring of rings) {
    let kept: Point | undefined;
    ring.forEach((point, at) => {
      const next = ring[at + 1];
      if (kept && next) {
        const [ax, ay, bx, by] = [
          point[0] - kept[0],
          point[1] - kept[1],
          next[0] - kept[0],
          next[1] - kept[1],
        ];
        if (Math.abs(ax * by - ay * bx) < 0.03 * Math.hypot(bx, by)) return;
      }
      shape += `${kept ? "L" : "M"}${point[0].toFixed(1)},${point[1].toFixed(1)}`;
      kept = point;
    });
    shape += "Z";
  }
  return shape;
}

/** A quick map, then sharper ones up to a point for each pixel, or as far as the network's cost allows. */
export async function* survey(question: GroundQuestion, stale: AbortSignal): AsyncGenerator<Ground> {
  const { source, request, frame, pixels, work } = question;
  const within = (budget: number): number => Math.floor(Math.sqrt(budget / work));
  let size = clamp(within(WORK.quick), 8, 80);
  const relief = await compute(source, "relief", [{ ...request, size }]);
  const rings = Array.from(relief.levels, (level) => ringsAt(relief.errors, size, level));
  const first = { ...relief, frame, size, rings, shapes: rings.map(shapeOf) };
  yield first;

  await pause(40);
  const finest = Math.min(pixels, 800, within(WORK.most));
  while (size < finest) {
    size = Math.min(finest, Math.max(2 * size, within(WORK.leap)));
    const errors = new Float64Array(size * size);
    await inTiles(errors.length, clamp(Math.round(WORK.tile / work), 1, 1 << 16), async (first, count) => {
      errors.set(await compute(source, "surface", [{ ...request, size, first, count }], stale), first);
    });
    const shapes: string[] = [];
    let began = -Infinity;
    for (const index of range(relief.levels.length)) {
      if (performance.now() - began > SLICE_MS) {
        await pause(0);
        stale.throwIfAborted();
        began = performance.now();
      }
      shapes.push(shapeOf(ringsAt(errors, size, relief.levels[index] as number)));
    }
    yield { ...first, shapes };
  }
}
