/** The first rows of an import: a table's cells under their columns' uses, or else the patterns that were read. */

import { range } from "d3-array";
import { css, html, nothing, type TemplateResult } from "lit";
import type { ColumnUse, PackedPatterns, TablePreview } from "../../api/index.ts";
import { brief, counted } from "../../kit/format.ts";
import { textOf } from "./part.ts";

const ROWS = 6;
const VALUES = 12;
const USES: Record<ColumnUse, string> = {
  input: "input",
  target: "target",
  classes: "classes",
  name: "name",
  skip: "leave out",
  start: "sequence start",
  heldOut: "held out",
};

export const previewStyles = css`
  .preview { overflow: auto; border: 1px solid var(--line); border-radius: 7px; scrollbar-width: thin; }
  .preview :is(th, td) { max-width: 220px; overflow: hidden; text-align: left; text-overflow: ellipsis; }
  .preview thead th { position: static; padding-block: 6px; background: var(--paper); color: var(--ink); font-weight: 600; }
  .preview select { display: block; width: 100%; min-width: 76px; max-width: 124px; margin-top: 3px; padding: 0 2px; font-weight: 400; }
  .preview td:is(.target, .classes) { background: color-mix(in srgb, var(--glow) 45%, var(--surface)); }
  .preview td.skip { color: var(--muted); text-decoration: line-through; }
`;

function frame(head: unknown, rows: unknown[], count: number): TemplateResult {
  return html`<div class="preview" tabindex="0" role="group" aria-label="Preview">
      <table><thead><tr>${head}</tr></thead><tbody>${rows.map((row) => html`<tr>${row}</tr>`)}</tbody></table>
    </div>
    ${count > rows.length ? html`<p class="note">and ${counted(count - rows.length, "more row")}</p>` : nothing}`;
}

export function tablePreview(
  { headers, uses, rows, rowCount }: TablePreview,
  change: (column: number, use: ColumnUse) => void,
): TemplateResult {
  const head = headers.map((header, column) => {
    const title = header || `column ${column + 1}`;
    return html`<th scope="col">${title}<select aria-label="Use of ${title}" @change=${(event: Event) => change(column, textOf(event) as ColumnUse)}>
      ${Object.entries(USES).map(([use, words]) => html`<option value=${use} .selected=${use === uses[column]}>${words}</option>`)}
    </select></th>`;
  });
  return frame(
    head,
    rows.map((row) => row.map((cell, column) => html`<td class=${uses[column] ?? ""}>${cell}</td>`)),
    rowCount,
  );
}

export function patternsPreview({
  names,
  nameLengths,
  inputs,
  targets,
  starts,
}: PackedPatterns): TemplateResult {
  const count = starts.length;
  const written = (values: Float64Array, row: number): string => {
    const width = values.length / count;
    const shown = Array.from(values.subarray(row * width, row * width + Math.min(width, VALUES)));
    return (
      shown.map((value) => (Number.isNaN(value) ? "?" : brief(value, 4))).join("\u2002") +
      (width > VALUES ? " …" : "")
    );
  };
  let at = 0;
  const rows = range(Math.min(count, ROWS)).map((row) => {
    const name = names.slice(at, at + (nameLengths[row] as number));
    at += name.length;
    return html`<td>${name}</td><td>${written(inputs, row)}</td><td class="target">${written(targets, row)}</td>`;
  });
  return frame(
    ["name", "inputs", "targets"].map((title) => html`<th scope="col">${title}</th>`),
    rows,
    count,
  );
}
