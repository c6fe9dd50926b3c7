import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { type Route, routeHash } from "../state/address.ts";
import "./landscape/element.ts";
import { startWith } from "../api/init.ts";
import coreUrl from "../generated/landscape-core.wasm?url";

startWith(coreUrl);

/** Browsers refuse to rewrite the address at every frame of a drag. */
const SETTLE_MS = 150;
let timer: ReturnType<typeof setTimeout> | undefined;

function remember({ page, rest }: Route, query: Record<string, string>): void {
  const { hash } = location;
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (location.hash === hash) history.replaceState(null, "", routeHash(page, rest, query));
  }, SETTLE_MS);
}

export function render(route: Route): TemplateResult {
  return html`${keyed(
    route,
    html`<bp-landscape preset=${route.rest} .query=${route.query}
      @arrange=${(event: CustomEvent<Record<string, string>>) => remember(route, event.detail)}
      @preset-change=${(event: CustomEvent<string>) => (location.hash = routeHash(route.page, event.detail))}></bp-landscape>`,
  )}`;
}
