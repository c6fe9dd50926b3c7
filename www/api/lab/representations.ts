import { Experiments } from "./experiments.ts";

export class Representations extends Experiments {}
