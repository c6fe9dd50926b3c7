// The generated presets, as the text of their files.
import letters from "./letters.mjs";
import logic from "./logic.mjs";
import plane from "./plane.mjs";
import semantic from "./semantic.mjs";
import sequences from "./sequences.mjs";

export const projects = { ...logic, ...letters, ...plane, ...semantic, ...sequences };

/**
 * JSON with a line for each pool, projection and pattern.
 * @param {import("./parts.mjs").Json} project
 * @returns {string}
 */
export function toText(project) {
  /** @type {(value: any, indent: string) => string} */
  const write = (value, indent) => {
    const inner = `${indent}  `;
    const block = (/** @type {string[]} */ lines) => `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
    if (Array.isArray(value)) return `[${block(value.map((item) => JSON.stringify(item)))}]`;
    if (!value.network && !value.pools) return JSON.stringify(value);
    return `{${block(Object.entries(value).map(([key, item]) => `"${key}": ${write(item, inner)}`))}}`;
  };
  return `${write({ format: 1, ...project }, "")}\n`;
}
