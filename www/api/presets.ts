import index from "../../crate/presets/index.json";
import type { Project } from "../generated/bp.js";
import { BpError } from "./errors.ts";

export interface PresetInfo {
  name: string;
  title: string;
  summary: string;
  /** The heading that it is listed under. */
  group: string;
  /** Whose data it holds. */
  credit?: string;
}

/** The built-in problems. */
export const presets: readonly PresetInfo[] = index;

const files = import.meta.glob<Project>(["../../crate/presets/*.json", "!**/index.json"], {
  import: "default",
});

/** A fresh copy of a built-in problem's project document. */
export async function preset(name: string): Promise<Project> {
  const load = files[`../../crate/presets/${name}.json`];
  if (!load) {
    const known = presets.map((info) => info.name).join(", ");
    throw new BpError(`preset: there is none named "${name}"; there are ${known}`);
  }
  return structuredClone(await load());
}
