import type { Landmark, LandscapeRequest } from "../../api/index.ts";
import { compute, computeOrStop, poolSize } from "../../api/workers.ts";
import { clamp } from "../../kit/axes.ts";
import { inTiles } from "./answer.ts";
import { type Frame, type Point, shareOf } from "./frame.ts";

export const PLACE = { unsettled: 0, uphill: 1, solved: 2, firstLandmark: 3 } as const;

const FINEST = 256;
const TILE_MS = 20;
/** A sharper map is not begun if it would take longer than this. */
const LONGEST_MS = 30_000;

export interface BasinMap {
  frame: Frame;
  size: number;
  place: Uint8Array;
  time: Float64Array;
  tss: Float64Array;
  landmarks: readonly Landmark[];
  epochs: number;
}

export interface BasinQuestion {
  source: string;
  request: LandscapeRequest & { epochs: number };
  frame: Frame;
  work: number;
}

/** The starts are the middles of a map's cells. */
function startsAlong(centre: number, radius: number, size: number): { min: number; max: number } {
  return { min: centre - radius + radius / size, max: centre + radius - radius / size };
}

/** The very start that a cell was trained from: the engine spaces a grid in the same way. */
export function startOf({ frame, size }: BasinMap, cell: number): Point {
  const along = (centre: number, step: number): number => {
    const { min, max } = startsAlong(centre, frame.radius, size);
    return step === size - 1 ? max : min + ((max - min) * step) / (size - 1);
  };
  return [along(frame.x, cell % size), along(frame.y, Math.floor(cell / size))];
}

export function cellAt({ frame, size }: BasinMap, point: Point): number {
  const [right, down] = shareOf(frame, point);
  const step = (share: number): number => clamp(Math.floor(share * size), 0, size - 1);
  return step(1 - down) * size + step(right);
}

/** Maps of twice the size each time. `report` is told how much of the one under way is done. */
export async function* sharpen(
  { source, request, frame, work }: BasinQuestion,
  stale: AbortSignal,
  report: (size: number, share: number) => void,
): AsyncGenerator<BasinMap> {
  const { epochs, landmarks = [] } = request;
  let cellMs = (work * epochs) / 2e6;
  const first = [16, 8].find((size) => size * size * cellMs < 400) ?? 4;
  for (let size = first; size <= FINEST; size *= 2) {
    const [cells, began] = [size * size, performance.now()];
    if (size > first && (cells * cellMs) / poolSize() > LONGEST_MS) return;
    const [place, time, tss] = [new Uint8Array(cells), new Float64Array(cells), new Float64Array(cells)];
    const x = { ...request.x, ...startsAlong(frame.x, frame.radius, size) };
    const y = { ...request.y, ...startsAlong(frame.y, frame.radius, size) };
    // A quick first map is finished even if it is stale, so that the picture follows a slider.
    const signal = size === 16 && size === first ? undefined : stale;
    const run = cellMs > TILE_MS ? computeOrStop : compute;
    let done = 0;
    await inTiles(cells, cellMs > TILE_MS ? 1 : 8 * Math.ceil(TILE_MS / cellMs / 8), async (first, count) => {
      const tile = await run(source, "basins", [{ ...request, x, y, size, first, count }], signal);
      place.set(tile.place, first);
      time.set(tile.time, first);
      tss.set(tile.tss, first);
      done += tile.tss.length;
      report(size, done / cells);
    });
    cellMs = (Math.max(1, performance.now() - began) * poolSize()) / cells;
    yield { frame, size, place, time, tss, landmarks, epochs };
  }
}
