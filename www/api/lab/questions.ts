import { Extensions } from "./extensions.ts";

export class Questions extends Extensions {}
