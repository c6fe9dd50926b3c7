import { MAX_FILE_BYTES } from "../api/files/packing.ts";
import type { Project } from "../api/index.ts";
import { isRecord } from "./view.ts";

const KIND = "bp-lab work";
const FORMAT = 1;

/** Starting weights that came with a problem, which stay on offer after a new start. */
export type Given = Required<Pick<Project, "seed" | "start">>;

/** What a file, a link or an autosave holds. */
export interface Work {
  /** A string from `lab.save()`, or a project that has not been trained yet. */
  lab: string | Project;
  /** The preset that it began as. */
  preset?: string;
  given?: Given;
  /** A `View`, or part of one; `readView` checks it. */
  view?: unknown;
}

export function writeWork(work: Work): string {
  return JSON.stringify({ kind: KIND, format: FORMAT, ...work });
}

/** Reads stored work, a bare project or a bare saved lab. The engine checks the lab when it opens. */
export function readWork(text: string): Work {
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Error("It is damaged, or is not bp lab work.");
  }
  if (!isRecord(stored)) throw new Error("It is not bp lab work.");
  if (stored.kind !== KIND) return { lab: text };

  const { format, lab, preset, given, view } = stored;
  if (typeof format === "number" && format > FORMAT) {
    throw new Error(
      `It was made by a newer bp lab (format ${format}); this one reads up to format ${FORMAT}.`,
    );
  }
  if (format !== FORMAT || !(typeof lab === "string" || isRecord(lab))) throw new Error("It is damaged.");
  return {
    lab: lab as Work["lab"],
    preset: typeof preset === "string" ? preset : undefined,
    given: isRecord(given) ? (given as Given) : undefined,
    view,
  };
}

export async function readWorkFile(file: Blob): Promise<Work> {
  if (file.size > MAX_FILE_BYTES) throw new Error("It is larger than the limit of 128 MB.");
  return readWork(await file.text());
}
