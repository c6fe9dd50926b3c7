/** The script of every worker. Its first message brings the compiled engine and the port to answer on. */

import { expose, proxy } from "comlink";
import { initSync, type Project } from "../generated/bp.js";
import { tallyServices } from "./experiment/tallies.ts";
import { Lab } from "./lab.ts";
import { Session } from "./session.ts";

export interface Greeting {
  module: WebAssembly.Module;
  port: MessagePort;
}

let held: Lab | undefined;

const services = {
  ...tallyServices,

  openSession: (source: Project | string) => proxy(new Session(source)),

  /** Calls a method on the lab that `source` describes, or without one on the lab of the call before. */
  compute(source: string | null, method: keyof Lab, args: unknown[]): unknown {
    if (source !== null) {
      held?.free();
      held = Lab.load(source);
    }
    return Reflect.apply(Lab.prototype[method], held, args);
  },
};

export type Services = typeof services;

self.onmessage = ({ data: { module, port } }: MessageEvent<Greeting>): void => {
  initSync({ module });
  expose(services, port);
};
