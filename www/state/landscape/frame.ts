export type Point = readonly [number, number];

/** A square part of the plane. Both axes have one scale, so that gradients cross contours at right angles. */
export interface Frame {
  x: number;
  y: number;
  radius: number;
}

export const LEAST_RADIUS = 1e-4;
export const MOST_RADIUS = 1e4;

export function holds({ x, y, radius }: Frame, point: Point): boolean {
  return Math.abs(point[0] - x) <= radius && Math.abs(point[1] - y) <= radius;
}

/** So many times closer, with one point staying where it is. */
export function zoomed(frame: Frame, factor: number, [x, y]: Point = [frame.x, frame.y]): Frame {
  const radius = Math.max(LEAST_RADIUS, Math.min(MOST_RADIUS, frame.radius / factor));
  const share = radius / frame.radius;
  return { x: x + (frame.x - x) * share, y: y + (frame.y - y) * share, radius };
}

/** Moved by shares of its width. */
export function panned({ x, y, radius }: Frame, [right, up]: Point): Frame {
  return { x: x + 2 * radius * right, y: y + 2 * radius * up, radius };
}

/** Where a point lies, from 0 to 1 rightwards and downwards. */
export function shareOf({ x, y, radius }: Frame, point: Point): Point {
  return [0.5 + (point[0] - x) / (2 * radius), 0.5 - (point[1] - y) / (2 * radius)];
}

export function pointAt({ x, y, radius }: Frame, [right, down]: Point): Point {
  return [x + (2 * right - 1) * radius, y - (2 * down - 1) * radius];
}

/** Without the digits that a pointer cannot mean. */
export function rounded({ radius }: Frame, point: Point): Point {
  const decimals = Math.max(0, Math.ceil(Math.log10(400 / radius)));
  return [Number(point[0].toFixed(decimals)) + 0, Number(point[1].toFixed(decimals)) + 0];
}
