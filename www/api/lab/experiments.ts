import { Landscapes } from "./landscapes.ts";

export class Experiments extends Landscapes {}
