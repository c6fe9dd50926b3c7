import { heatImage } from "../../kit/canvas.ts";
import type { ColourScale } from "../../kit/colour.ts";
import { palette } from "../../kit/theme.ts";

/** Values laid out row by row in a rectangle. */
export interface Grid {
  x: number;
  y: number;
  width: number;
  height: number;
  rows: number;
  columns: number;
}

export type Box = Pick<Grid, "x" | "y" | "width" | "height">;

export function cellBox(grid: Grid, index: number): Box {
  const [width, height] = [grid.width / grid.columns, grid.height / grid.rows];
  return {
    x: grid.x + (index % grid.columns) * width,
    y: grid.y + Math.floor(index / grid.columns) * height,
    width,
    height,
  };
}

/** The index of the cell at a point, or −1. */
export function cellAt(grid: Grid, x: number, y: number): number {
  const [across, down] = [(x - grid.x) / grid.width, (y - grid.y) / grid.height];
  if (across < 0 || across >= 1 || down < 0 || down >= 1) return -1;
  return Math.floor(down * grid.rows) * grid.columns + Math.floor(across * grid.columns);
}

/** A heat map. Cells large enough are parted by lines and, with `signs`, carry a minus when negative. */
export function paintGrid(
  context: CanvasRenderingContext2D,
  grid: Grid,
  values: ArrayLike<number>,
  scale: ColourScale,
  signs = true,
): void {
  const { x, y, width, height, rows, columns } = grid;
  const cell = cellBox(grid, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(heatImage(values, columns, scale), x, y, width, height);
  if (Math.min(cell.width, cell.height) < 6) return;

  const gap = Math.min(cell.width, cell.height) > 20 ? 2 : 1;
  context.fillStyle = palette.value.surface;
  for (let row = 1; row < rows; row++)
    context.fillRect(x, Math.round(y + row * cell.height - gap / 2), width, gap);
  for (let column = 1; column < columns; column++) {
    context.fillRect(Math.round(x + column * cell.width - gap / 2), y, gap, height);
  }
  context.globalAlpha = 0.6;
  for (let index = 0; signs && index < values.length; index++) {
    const value = values[index] as number;
    if (!(value < scale.min / 20)) continue;
    const box = cellBox(grid, index);
    context.fillStyle = scale.ink(value);
    context.fillRect(Math.round(box.x + box.width / 2) - 2, Math.round(box.y + box.height / 2), 4, 1);
  }
  context.globalAlpha = 1;
}
