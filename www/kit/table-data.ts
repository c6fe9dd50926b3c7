export type Cell = string | number | null | undefined;

export interface Table {
  columns: string[];
  /** An array, or anything that makes its rows on demand. */
  rows: { length: number; at(index: number): Cell[] | undefined };
}

function csvField(cell: Cell): string {
  if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : "";
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Numbers keep every digit; missing ones are empty. */
export function toCsv({ columns, rows }: Table): string {
  const lines = [columns, ...Array.from({ length: rows.length }, (_, index) => rows.at(index) ?? [])];
  return lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
}
