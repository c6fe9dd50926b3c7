import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";

export const file = (name, text) => ({ name, bytes: Buffer.from(text) });
export const fixture = (name) => file(name, readFileSync(new URL(`../data/files/${name}`, import.meta.url)));
export const XOR_FILES = ["xor.net", "xor.pat", "xor.wts", "xor.str"].map(fixture);

/** Made-up measurements of three kinds of bird, sorted by kind, in units of very different sizes. */
export function birds(count = 150) {
  let state = 1;
  const noise = () => {
    state = (state * 48271) % 2147483647;
    return (2 * state) / 2147483647 - 1;
  };
  const rows = Array.from({ length: count }, (_, row) => {
    const kind = Math.floor((3 * row) / count);
    const sizes = [
      39 + 5 * kind + 4 * noise(),
      [190, 215, 195][kind] + 12 * noise(),
      [3700, 5000, 3750][kind] + 700 * noise(),
    ];
    return [...sizes.map((size) => size.toFixed(1)), ["gull", "heron", "tern"][kind]].join(",");
  });
  return ["bill mm,wing mm,mass g,kind", ...rows].join("\n");
}

/** The smallest .xlsx that holds these sheets. A cell is a value, or `{ at, type, value }`. */
export function workbook(sheets) {
  const cell = (content, column, row) => {
    const {
      at = String.fromCharCode(65 + column) + row,
      type,
      value,
    } = typeof content === "object" ? content : { value: content };
    if (typeof value === "string" && !type) return `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c r="${at}" t="${type ?? (typeof value === "boolean" ? "b" : "n")}"><v>${type ? value : Number(value)}</v></c>`;
  };
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((content, column) => cell(content, column, index + 1)).join("")}</row>`;
  const names = Object.keys(sheets);
  const schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${schema}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, at) => `<Relationship Id="s${at}" Type="${schema}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join("")}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet><sheetData>${sheets[name].map(row).join("")}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
