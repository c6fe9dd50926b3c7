/** The workers of a page: one that hosts every session, and a pool for jobs that keep no state. */

import type { Remote } from "comlink";
import { compiled } from "./init.ts";
import type { Lab } from "./lab.ts";
import type { Session } from "./session.ts";
import { cores, Thread } from "./thread.ts";
import type { Project } from "./types.ts";

const MOST_WORKERS = 8;

let sessions: Thread | undefined;

/** A lab that trains off the main thread, from a project or a saved lab. */
export async function openSession(source: Project | string): Promise<Remote<Session>> {
  const module = await compiled();
  if (!sessions?.alive) sessions = new Thread(module);
  return sessions.ask((services) => services.openSession(source));
}

export function poolSize(): number {
  return Math.min(cores(), MOST_WORKERS);
}

interface Helper {
  thread: Thread;
  /** The lab that it holds, which need not be sent again. */
  source: string | null;
}

const idle: Helper[] = [];
const queue: (() => void)[] = [];
let busy = 0;

async function takeTurn(): Promise<void> {
  if (busy < poolSize()) busy++;
  else await new Promise<void>((resolve) => queue.push(resolve));
}

function passTurn(): void {
  const next = queue.shift();
  if (next) next();
  else busy--;
}

/**
 * Calls a `Lab` method that changes nothing on a worker of the pool, first come first served.
 * `source` is a saved lab or a project as JSON. Aborting drops a job that has not begun and discards the
 * result of one that has, so keep each job short.
 */
export async function compute<Method extends keyof Lab>(
  source: string,
  method: Method,
  args: Parameters<Lab[Method]>,
  signal?: AbortSignal,
): Promise<ReturnType<Lab[Method]>> {
  const module = await compiled();
  await takeTurn();
  let helper: Helper | undefined;
  try {
    signal?.throwIfAborted();
    const holder = idle.findIndex((candidate) => candidate.source === source);
    helper = idle.splice(holder, 1)[0] ?? { thread: new Thread(module), source: null };
    const news = helper.source === source ? null : source;
    helper.source = null;
    const result = await helper.thread.ask((services) => services.compute(news, method, args));
    helper.source = source;
    signal?.throwIfAborted();
    return result as ReturnType<Lab[Method]>;
  } finally {
    if (helper?.thread.alive) idle.push(helper);
    passTurn();
  }
}
