import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { type Remote, releaseProxy } from "comlink";
import type { Lab, Project } from "../api/index.ts";
import type { Session } from "../api/session.ts";
import { changed, type Focus, type Snapshot, type Structure } from "../api/snapshot.ts";
import { openSession } from "../api/workers.ts";
import { messageOf } from "../kit/format.ts";
import { Latest } from "./latest.ts";
import { Network, type WeightPlace } from "./network.ts";
import type { Notation } from "./notation.ts";
import type { Phase, Selection } from "./selection.ts";
import { type Measure, type Pin, readView, SPEEDS, type View } from "./view.ts";

const FRAME_MS = 14;
const SLOWEST_FRAME_MS = 250;

/**
 * One lab and the way it is being looked at. Figures read its signals, and controls call its commands.
 * Its network never changes: an edit of the project closes the store, and puts its successor in `latest`.
 */
export class Store {
  readonly network: Network;
  readonly latest: Signal<Store>;
  readonly snapshot: ReadonlySignal<Snapshot>;
  readonly running: ReadonlySignal<boolean>;

  /** The pattern asked for. Draw `snapshot.focus`, which is the one that the snapshot's numbers belong to. */
  readonly focus: Signal<Focus>;
  readonly selection: Signal<Selection | null>;
  /** Values that the diagram and the matrix light up. */
  readonly highlight = signal<Selection[]>([]);
  /** The stage of a trial that the diagram acts out. */
  readonly phase = signal<Phase | null>(null);
  readonly notation: Signal<Notation>;
  readonly picture: Signal<View["picture"]>;
  readonly measure: Signal<Measure>;
  readonly log: Signal<boolean>;
  readonly panel: Signal<string | null>;
  readonly speed: Signal<number>;
  readonly pins: Signal<Pin[]>;
  readonly logging: Signal<View["logging"]>;
  /** Why the last command was refused. */
  readonly problem = signal<string | null>(null);

  readonly #session: Remote<Session>;
  readonly #structure: Structure;
  readonly #snapshot: Signal<Snapshot>;
  readonly #pulls = new Latest();
  readonly #seeks = new Latest();
  readonly #effects: (() => void)[];
  #nextFrame?: ReturnType<typeof setTimeout>;
  #closed = false;

  /** Opens a project, or a string from `lab.save()`, with a stored view if there is one. */
  static async open(source: Project | string, storedView?: unknown): Promise<Store> {
    const session = await openSession(source);
    const structure = await session.structure();
    const { focus } = readView(storedView, new Network(structure));
    return new Store(session, structure, storedView, await session.snapshot(focus));
  }

  private constructor(
    session: Remote<Session>,
    structure: Structure,
    storedView: unknown,
    first: Snapshot,
    latest?: Signal<Store>,
  ) {
    this.#session = session;
    this.#structure = structure;
    this.network = new Network(structure);
    this.latest = latest ?? signal<Store>(this);
    const view = readView(storedView, this.network);
    this.snapshot = this.#snapshot = signal(first);
    this.running = computed(() => this.snapshot.value.goal !== null);
    this.focus = signal(view.focus);
    this.selection = signal(view.selection);
    this.notation = signal(view.notation);
    this.picture = signal(view.picture);
    this.measure = signal(view.measure);
    this.log = signal(view.log);
    this.panel = signal(view.panel);
    this.speed = signal(view.speed);
    this.pins = signal(view.pins);
    this.logging = signal(view.logging);
    this.#effects = [
      this.speed.subscribe((speed) => session.setSpeed(SPEEDS[speed] as number)),
      this.focus.subscribe(() => this.#pull()),
    ];
  }

  get view(): View {
    return {
      focus: this.focus.value,
      selection: this.selection.value,
      notation: this.notation.value,
      picture: this.picture.value,
      measure: this.measure.value,
      log: this.log.value,
      panel: this.panel.value,
      speed: this.speed.value,
      pins: this.pins.value,
      logging: this.logging.value,
    };
  }

  /** The lab in the worker, for reading. A figure that follows it uses `Query`. */
  get lab(): Remote<Lab> {
    return this.#session.lab as unknown as Remote<Lab>;
  }

  /** The name of the pattern in the snapshot. */
  get patternName(): string {
    const { set, pattern } = this.snapshot.value.focus;
    return this.network.patterns(set)[pattern]?.name ?? "";
  }

  /** Does something to the session and shows the result. A refusal goes to `problem`. */
  async command(act: (session: Remote<Session>) => Promise<unknown>): Promise<void> {
    if (this.latest.peek().closed) return;
    this.latest.peek().problem.value = null;
    try {
      await act(this.#session);
    } catch (error) {
      this.latest.peek().problem.value = messageOf(error);
    }
    // A pull that was already under way may bring a successor, which has yet to see this command.
    for (let pulled: Store | undefined; pulled !== this.latest.peek(); await pulled.#pull())
      pulled = this.latest.peek();
  }

  /** Trains to an epoch, by default the next multiple of nepochs. Resolves when the run ends. */
  run(until?: number): Promise<void> {
    return this.command((session) => Promise.all([session.run(until), this.#pull()]));
  }

  stop(): Promise<void> {
    return this.command((session) => session.stop());
  }

  /** Stepping by pattern moves the focus to the pattern presented. */
  step(unit: "pattern" | "epoch"): Promise<void> {
    return this.command(async (session) => {
      const pattern = await session.step(unit);
      if (unit === "pattern" && pattern !== null) this.focus.value = { set: "train", pattern };
    });
  }

  /** Of the epochs asked for during a drag, those that the worker cannot keep up with are skipped. */
  seek(moment: Parameters<Session["seek"]>[0]): Promise<void> {
    return this.#seeks.run(() => this.command((session) => session.seek(moment)));
  }

  setOptions(options: Parameters<Session["setOptions"]>[0]): Promise<void> {
    return this.command((session) => session.setOptions(options));
  }

  setWeight({ from, to, receiver, sender }: WeightPlace, value: number): Promise<void> {
    return this.command((session) => session.setWeight({ from, to, receiver, sender }, value));
  }

  reset(): Promise<void> {
    return this.command((session) => session.reset());
  }

  newstart(seed?: number): Promise<void> {
    return this.command((session) => session.newstart(seed));
  }

  travel(direction: "undo" | "redo"): Promise<void> {
    return this.command((session) => session.travel(direction));
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Frees the lab's memory in the worker. */
  async close(): Promise<void> {
    if (this.latest.peek().closed) return;
    this.latest.peek().#retire();
    await this.#session.close();
    this.#session[releaseProxy]();
  }

  #retire(): void {
    this.#closed = true;
    for (const dispose of this.#effects) dispose();
  }

  #succeed(snapshot: Snapshot): void {
    this.#retire();
    const structure = snapshot.changes.reduce(changed, this.#structure);
    const view = { ...this.view, focus: snapshot.focus };
    this.latest.value = new Store(this.#session, structure, view, snapshot, this.latest);
  }

  /** Fetches a snapshot. During a run it asks again, leaving the worker most of its time for training. */
  #pull(): Promise<void> {
    return this.#pulls.run(async () => {
      if (this.#closed) return;
      const snapshot = await this.#session.snapshot(this.focus.peek()).catch((error) => {
        this.problem.value = messageOf(error);
      });
      if (!snapshot || this.#closed) return;
      if (snapshot.changes.length) return this.#succeed(snapshot);
      this.#snapshot.value = snapshot;
      clearTimeout(this.#nextFrame);
      if (snapshot.goal === null) return;
      this.#nextFrame = setTimeout(
        () => this.#pull(),
        Math.min(FRAME_MS + 3 * snapshot.cost, SLOWEST_FRAME_MS),
      );
    });
  }
}
