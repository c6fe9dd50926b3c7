import { transfer } from "comlink";
import { Lab } from "./lab.ts";
import {
  Cached,
  type Change,
  changed,
  type Ending,
  type Focus,
  type Outputs,
  type Responses,
  type Snapshot,
  type Structure,
} from "./snapshot.ts";
import type { Edit, Project } from "./types.ts";
import { UndoStack } from "./undo.ts";

const SLICE_MS = 12;
/** Changes of one thing this close together, as from a slider, are undone as one. */
const GESTURE_MS = 800;

interface Run {
  goal: number;
  /** Epochs owed to the pace but not yet trained. */
  owed: number;
  paidAt: number;
}

/** What is known of each lab, without copying its project for every snapshot. */
interface Origin {
  fromStart: boolean;
  /** Labs of the same edition have the same title, network and patterns. */
  edition: symbol;
}

/** Lets waiting messages through, without the least delay that timers have. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** A lab in a worker: it runs in slices at a chosen pace, keeps undo, and makes a snapshot when asked. */
export class Session {
  /** For reading. Change it only through the session, which would not notice otherwise. */
  lab: Lab;
  #structure: Structure;
  /** The changes of structure that no snapshot has carried yet. */
  readonly #changes: Change[] = [];
  readonly #undo = new UndoStack();
  readonly #outputs = new Cached<Outputs>();
  readonly #responses = new Cached<Responses | null>();
  readonly #origins = new WeakMap<Lab, Origin>();
  #revision = 0;
  #run: Run | null = null;
  #ending: Ending | null = null;
  #speed = Infinity;
  #work = 1e5;
  #gesture = { key: "", at: 0 };

  constructor(source: Project | string) {
    this.lab = typeof source === "string" ? Lab.load(source) : new Lab(source);
    this.#structure = { project: this.lab.project(), layout: this.lab.layout() };
    this.#beginEdition();
  }

  structure(): Structure {
    return this.#structure;
  }

  /** Snapshots are pulled, never pushed, so they cannot queue up behind a slow page. */
  snapshot(wanted: Focus): Snapshot {
    const began = performance.now();
    const { lab } = this;
    const { patterns, testPatterns } = this.#structure.project;
    // An edit may have removed the pattern that was asked for.
    const set = wanted.set === "test" && testPatterns?.length ? "test" : "train";
    const count = (set === "test" ? testPatterns : patterns)?.length ?? 0;
    const focus: Focus = { set, pattern: Math.max(0, Math.min(wanted.pattern, count - 1)) };
    const tested = count > 0;
    const age = [this.#revision, this.#run !== null] as const;
    const weights = lab.weightValues();
    const snapshot: Snapshot = {
      revision: this.#revision,
      progress: lab.progress(),
      goal: this.#run?.goal ?? null,
      ending: this.#ending,
      options: lab.options(),
      seed: lab.seed(),
      fromStart: this.#origin.fromStart,
      changes: this.#changes.splice(0),
      ...this.#undo.labels,
      weights,
      curve: lab.curve(),
      focus,
      trial: tested ? lab.trial(focus) : null,
      outputs: tested ? this.#outputs.get(focus.set, ...age, () => lab.outputs({ set: focus.set })) : null,
      responses: this.#responses.get("", ...age, () => this.#measureResponses()),
      cost: performance.now() - began,
    };
    return transfer(snapshot, [weights.buffer]);
  }

  /** Epochs a second; Infinity is as fast as possible. */
  setSpeed(speed: number): void {
    this.#speed = speed;
  }

  /** Trains to epoch `until`, by default the next multiple of nepochs. Resolves when the run ends. */
  async run(until: number = this.lab.milestone()): Promise<void> {
    const run = { goal: until, owed: 1, paidAt: performance.now() };
    this.#run = run;
    this.#ending = null;
    try {
      while (this.#run === run) {
        if (this.#slice(run)) await breathe();
        else await new Promise((resolve) => setTimeout(resolve, SLICE_MS));
      }
    } finally {
      if (this.#run === run) this.#run = null;
    }
  }

  stop(): void {
    if (this.#run) this.#ending = "stop";
    this.#run = null;
  }

  /** Returns the index of the pattern last presented. */
  step(unit: "pattern" | "epoch"): number | null {
    this.#run = null;
    const { stopped, pattern } = this.#train(() => this.lab.step(unit));
    this.#ending = stopped === "epochs" ? null : stopped;
    return pattern ?? null;
  }

  seek(moment: Parameters<Lab["seek"]>[0]): void {
    this.#run = null;
    this.lab.seek(moment);
    this.#changed();
  }

  setOptions(options: Parameters<Lab["setOptions"]>[0]): void {
    const label = `the change of ${Object.keys(options).join(", ")}`;
    this.#edit(label, () => this.lab.setOptions(options), label);
  }

  setWeight(place: Parameters<Lab["setWeight"]>[0], value: number): void {
    this.#edit("the weight edit", () => this.lab.setWeight(place, value), JSON.stringify(place));
  }

  reset(): void {
    this.#begin("the reset", this.#origin.fromStart, () => this.lab.reset());
  }

  newstart(seed?: number): void {
    this.#begin("the new start", false, () => this.lab.newstart(seed));
  }

  restart(from: Parameters<Lab["restart"]>[0]): void {
    this.#begin("the return to the given weights", true, () => this.lab.restart(from));
  }

  travel(direction: "undo" | "redo"): void {
    const { edition } = this.#origin;
    const before = this.lab;
    this.#run = null;
    this.lab = this.#undo.travel(direction, before);
    if (this.#origin.edition !== edition) this.#restructure(before);
    this.#changed();
  }

  /** Changes the project itself. `label` follows "Undo". */
  revise(edit: Edit, label: string): void {
    const before = this.lab;
    this.lab = before.edited(edit);
    this.#run = null;
    this.#restructure(before);
    this.#beginEdition();
    this.#undo.push(label, before, this.#projectBytes());
    this.#changed();
  }

  /** Frees the memory of the lab and its undo. The session is then unusable. */
  close(): void {
    this.#run = null;
    this.#undo.free();
    this.lab.free();
  }

  get #origin(): Origin {
    return this.#origins.get(this.lab) as Origin;
  }

  #beginEdition(): void {
    this.#origins.set(this.lab, {
      fromStart: Boolean(this.#structure.project.start?.length),
      edition: Symbol(),
    });
  }

  #restructure(before: Lab): void {
    const change = { ...this.lab.changeFrom(before), layout: this.lab.layout() };
    this.#structure = changed(this.#structure, change);
    this.#changes.push(change);
  }

  /** Roughly what one edition's patterns and weight tables take in the engine. */
  #projectBytes(): number {
    const { project, layout } = this.#structure;
    const { patterns = [], testPatterns = [] } = project;
    const { input = [], target = [] } = patterns[0] ?? testPatterns[0] ?? {};
    const count = patterns.length + testPatterns.length;
    return count * (96 + 16 * input.length + 24 * target.length) + 24 * layout.group.length;
  }

  /** Coarser for a wide network, and none for one so wide that its maps would swamp every snapshot. */
  #measureResponses(): Responses | null {
    const units = this.#structure.project.network.pools.reduce((count, pool) => count + pool.units, 0);
    return units > 512 ? null : this.lab.responses({ size: units > 64 ? 32 : 64 });
  }

  #changed(): void {
    this.#revision++;
    this.#ending = null;
    this.#gesture.key = "";
  }

  /** Trains what the pace allows, for about one slice at most. Returns whether more is owed. */
  #slice(run: Run): boolean {
    const began = performance.now();
    const earned = this.#speed === Infinity ? Infinity : ((began - run.paidAt) / 1000) * this.#speed;
    run.owed = Math.min(run.owed + earned, 1 + this.#speed / 4, Number.MAX_SAFE_INTEGER);
    run.paidAt = began;
    if (run.owed < 1) return false;

    const from = this.lab.progress().epoch;
    const until = Math.min(run.goal, from + Math.floor(run.owed));
    const { epoch, stopped } = this.#train(() => this.lab.advance({ until, work: this.#work }));
    run.owed -= epoch - from;
    if (stopped !== "epochs" || epoch >= run.goal) {
      this.#run = null;
      this.#ending = stopped;
    } else if (epoch < until) {
      const fit = Math.min(2, SLICE_MS / (performance.now() - began));
      this.#work = Math.max(1000, Math.round(this.#work * fit));
    }
    return run.owed >= 1;
  }

  /** Training from an earlier epoch replaces what followed, so it can be undone. */
  #train<Result>(train: () => Result): Result {
    const { epoch, reached } = this.lab.progress();
    if (epoch < reached) return this.#edit(`the branch at epoch ${epoch}`, train);
    this.#revision++;
    return train();
  }

  #begin(label: string, fromStart: boolean, begin: () => void): void {
    this.#edit(label, begin);
    this.#run = null;
    this.#origins.set(this.lab, { ...this.#origin, fromStart });
  }

  #edit<Result>(label: string, change: () => Result, key = ""): Result {
    const at = performance.now();
    const sameGesture = key !== "" && key === this.#gesture.key && at - this.#gesture.at < GESTURE_MS;
    const before = sameGesture ? null : this.lab.clone();
    let result: Result;
    try {
      result = change();
    } catch (error) {
      before?.free();
      throw error;
    }
    if (before) {
      this.#origins.set(before, this.#origin);
      this.#undo.push(label, before);
    }
    this.#changed();
    this.#gesture = { key, at };
    return result;
  }
}
