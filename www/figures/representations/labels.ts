export interface Label {
  text: string;
  x: number;
  y: number;
}

const HEIGHT = 12;
const LETTER = 6.4;

/**
 * Sets each name beside its point, on the first side where it stays inside the plot and covers no earlier
 * name or any point. One that fits nowhere is left out. The result's x is the text's middle, and y its baseline.
 */
export function placeLabels(points: Label[], left: number, right: number): Label[] {
  const taken = points.map(({ x, y }) => ({ x, y, half: 2, tall: 2 }));
  return points.flatMap(({ text, x, y }) => {
    const half = (LETTER * text.length) / 2;
    const [aside, above] = [half + 8, HEIGHT + 1];
    const sides = [aside, -aside, 0].flatMap((across) =>
      [0, -above, above].map((down) => ({ x: x + across, y: y + down, half, tall: HEIGHT / 2 })),
    );
    const spot = sides.find(
      (box) =>
        box.x - half >= left &&
        box.x + half <= right &&
        taken.every(
          (other) =>
            Math.abs(other.x - box.x) >= other.half + half ||
            Math.abs(other.y - box.y) >= other.tall + box.tall,
        ),
    );
    if (spot) taken.push(spot);
    return spot ? [{ text, x: spot.x, y: spot.y + 4 }] : [];
  });
}
