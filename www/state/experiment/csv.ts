import type { Sweep } from "../../api/index.ts";
import { type Cell, type Table, toCsv } from "../../kit/table-data.ts";
import { pause } from "../latest.ts";

/** So many rows are written between two chances for the page to answer. */
const SLICE = 2000;
const RUN_COLUMNS = ["seed", "stopped", "epoch", "tss", "test", "kind"] as const;

function settingColumns({ cells }: Sweep): string[] {
  return Object.keys(cells[0]?.setting ?? {});
}

/** A row for each run. */
export async function runsCsv(sweep: Sweep): Promise<Blob> {
  const columns = [...settingColumns(sweep), ...RUN_COLUMNS];
  const header = toCsv({ columns, rows: [] });
  const parts = [new Blob([header])];
  for (const { setting, runs } of sweep.cells) {
    for (let first = 0; first < runs.length; first += SLICE) {
      const rows = runs
        .slice(first, first + SLICE)
        .map((run) => [...(Object.values(setting) as Cell[]), ...RUN_COLUMNS.map((column) => run[column])]);
      parts.push(new Blob([toCsv({ columns, rows }).slice(header.length)]));
      await pause(0);
    }
  }
  return new Blob(parts);
}

/** A row for each setting. */
export function summaryTable(sweep: Sweep): Table {
  const shares = ["runs", "solved", "unsolved", "diverged", "share", "share low", "share high"];
  const medians = ["epochs p25", "epochs median", "epochs p75", "tss median", "test median"];
  return {
    columns: [...settingColumns(sweep), ...shares, ...medians],
    rows: sweep.cells.map(({ setting, count, solved, unsolved, diverged, share, epochs, tss, test }) => [
      ...(Object.values(setting) as Cell[]),
      ...[count, solved, unsolved, diverged, count ? share.value : null, share.low, share.high],
      ...[epochs.p25, epochs.median, epochs.p75, tss.median, test?.median],
    ]),
  };
}
