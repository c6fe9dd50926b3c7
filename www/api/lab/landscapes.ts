import type * as bp from "../../generated/bp.js";
import { json } from "../errors.ts";
import { Handle } from "./handle.ts";

export class Landscapes extends Handle {
  /** tss over a grid of two weights, at `[row * size + column]`. Row 0 is `y.min`; both ends are included. */
  surface(request: bp.SurfaceRequest): Float64Array {
    return this.call((engine) => engine.surface(json(request)));
  }
}
