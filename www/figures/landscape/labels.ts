import { bisectRight } from "d3-array";
import { type Ground, SIDE } from "../../state/landscape/contours.ts";
import type { Point } from "../../state/landscape/frame.ts";

export interface Label {
  /** The index of its level. */
  level: number;
  at: Point;
  degrees: number;
}

/** The band at a place in the contours' square, between the points of the grid. */
export function bandAt({ errors, size, levels }: Ground, [x, y]: Point): number {
  const [column, row] = [x, SIDE - y].map((at) =>
    Math.max(0, Math.min(size - 1.001, (at / SIDE) * (size - 1))),
  ) as [number, number];
  const along = (line: number): number => {
    const index = line * size + Math.floor(column);
    return (errors[index] as number) * (1 - (column % 1)) + (errors[index + 1] as number) * (column % 1);
  };
  return bisectRight(
    levels,
    along(Math.floor(row)) * (1 - (row % 1)) + along(Math.floor(row) + 1) * (row % 1),
  );
}

/**
 * A label for each contour that has room: on a straight stretch, clear of the next contours, and as far as it
 * can be from the edges, other labels and `taken`. `pixel` is the size of one in the contours' square.
 */
export function placeLabels(ground: Ground, taken: Point[], pixel: number): Label[] {
  const labels: Label[] = [];
  const avoided = [...taken];
  ground.rings.forEach((rings, level) => {
    let best: (Label & { room: number }) | undefined;
    for (const ring of rings) {
      for (let index = 3; index < ring.length - 3; index += 2) {
        const [before, at, after] = [-3, 0, 3].map((offset) => ring[index + offset]) as [Point, Point, Point];
        const [x, y] = at;
        const edge = 2.2 * Math.min(x, y, SIDE - x, SIDE - y);
        const room = Math.min(edge, ...avoided.map((other) => Math.hypot(other[0] - x, other[1] - y)));
        if (room < 44 * pixel || room <= (best?.room ?? 0)) continue;
        const angle = Math.atan((after[1] - before[1]) / (after[0] - before[0]));
        const [dx, dy] = [Math.cos(angle) * pixel, Math.sin(angle) * pixel];
        const isClear = (along: number): boolean =>
          bandAt(ground, [x + along * dx - 5 * dy, y + along * dy + 5 * dx]) +
            bandAt(ground, [x + along * dx + 5 * dy, y + along * dy - 5 * dx]) ===
          2 * level + 1;
        if ([-13, 0, 13].every(isClear)) best = { level, at, degrees: (angle * 180) / Math.PI, room };
      }
    }
    if (!best) return;
    labels.push(best);
    avoided.push(best.at);
  });
  return labels;
}
