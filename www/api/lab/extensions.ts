import { Explanations } from "./explanations.ts";

export class Extensions extends Explanations {}
