import { Representations } from "./representations.ts";

export class Files extends Representations {}
