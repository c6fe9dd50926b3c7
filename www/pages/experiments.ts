import { html, type TemplateResult } from "lit";
import type { Setting } from "../api/index.ts";
import { type Route, routeHash } from "../state/address.ts";
import { BpExperiment } from "./experiments/experiment.ts";

/** The last experiment, so that its findings are still there on coming back from the workbench. */
let last: { hash: string; element: BpExperiment } | undefined;

function create({ rest, query }: Route): BpExperiment {
  const element = Object.assign(new BpExperiment(), { preset: rest, query });
  const on = <Detail>(type: string, act: (detail: Detail) => void): void =>
    element.addEventListener(type, (event) => act((event as CustomEvent<Detail>).detail));
  on<string>("run-open", (hash) => (location.hash = hash));
  on<string>("preset-change", (name) => (location.hash = routeHash("experiments", name)));
  on<Setting>("query-change", (changed) => {
    if (last?.element !== element || last.hash !== location.hash) return;
    history.replaceState(history.state, "", routeHash("experiments", rest, changed));
    last.hash = location.hash;
  });
  return element;
}

export function render(route: Route): TemplateResult {
  if (last?.hash !== location.hash) last = { hash: location.hash, element: create(route) };
  return html`${last.element}`;
}
