import { css, html, nothing, type TemplateResult } from "lit";
import type { Projection, Sign } from "../../api/index.ts";
import { brief } from "../../kit/format.ts";
import { BIAS, computes } from "../../state/network.ts";
import { EditorPart, formStyles } from "./part.ts";

const EACH = "per weight";

/** A value for the whole projection, as against a matrix. */
function single<Value>(setting: Value | unknown[] | undefined): Value | undefined {
  return Array.isArray(setting) ? undefined : setting;
}

/** Which pool feeds which, and the settings of one projection. */
export class BpConnections extends EditorPart {
  static override properties = { ...EditorPart.properties, chosen: { state: true } };
  static override styles = [
    formStyles,
    css`
      :host { display: grid; gap: 8px; grid-template-columns: minmax(0, 1fr); }
      .matrix { overflow: auto; scrollbar-width: thin; }
      table { width: auto; }
      th { max-width: 110px; overflow: hidden; font-weight: 500; text-overflow: ellipsis; }
      thead th:not(:first-child), td { padding: 0 12px; text-align: center; }
      tbody th, thead th:first-child { padding-left: 0; }
      td input { width: 16px; height: 16px; margin: 4px; vertical-align: middle; }
      .settings select { text-overflow: ellipsis; }
      .settings { display: grid; grid-template-columns: repeat(auto-fit, minmax(max(92px, 26%), 1fr)); gap: 6px 8px; }
    `,
  ];
  declare chosen?: Pick<Projection, "from" | "to">;

  #toggle(from: string, to: string, on: boolean): void {
    if (on) this.chosen = { from, to };
    const label = `${on ? "connecting" : "disconnecting"} ${from} and ${to}`;
    void this.editor.apply(
      "connections",
      label,
      on ? { setProjection: { from, to } } : { removeProjection: { from, to } },
    );
  }

  /** Only a later pool can receive, so the other cells are empty. */
  #renderMatrix(): TemplateResult {
    const { network } = this;
    const receivers = network.pools.filter(computes);
    const senders = [BIAS, ...network.pools.slice(0, -1).map(({ name }) => name)];
    return html`<div class="matrix"><table>
      <thead><tr><th scope="col">from</th>${receivers.map(({ name }) => html`<th scope="col" title=${name}>to ${name}</th>`)}</tr></thead>
      <tbody>${senders.map(
        (from, row) =>
          html`<tr><th scope="row" title=${from}>${from}</th>${receivers.map(
            (to) =>
              html`<td>${
                network.pools.indexOf(to) < row
                  ? nothing
                  : html`<input type="checkbox" aria-label="Connect ${from} to ${to.name}" .checked=${this.settled(Boolean(network.block(from, to.name)))}
                  @change=${(event: Event) => this.#toggle(from, to.name, (event.target as HTMLInputElement).checked)} />`
              }</td>`,
          )}</tr>`,
      )}</tbody>
    </table></div>`;
  }

  #renderSettings(projections: Projection[], projection: Projection): TemplateResult {
    const { from, to, weights, sign, frozen, link, lrate } = projection;
    const change = (what: string, changes: Partial<Projection>): Promise<boolean> =>
      this.editor.apply("connections", `the change of ${what}`, ({ project }) => ({
        setProjection: {
          from,
          to,
          ...project.network.projections.find((p) => p.from === from && p.to === to),
          ...changes,
        },
      }));
    const each = (setting: unknown): [string, string][] => (Array.isArray(setting) ? [[EACH, EACH]] : []);
    const names = projections.map(({ from, to }, at) => [String(at), `${from} → ${to}`] as const);
    const signs: [string, string][] = [
      ["", "any"],
      ["positive", "positive"],
      ["negative", "negative"],
      ...each(sign),
    ];
    const learning: [string, string][] = [["", "learns"], ["frozen", "frozen"], ...each(frozen)];
    const { lrate: usual } = this.editor.store.snapshot.value.options;
    return html`<div class="settings">
      ${this.choice("Settings of", String(projections.indexOf(projection)), names, (at) => (this.chosen = projections[Number(at)]))}
      ${this.number(["connections", "Starting value"], single(weights), (weights) => change("starting values", { weights }), weights ? EACH : "random")}
      ${this.choice("Sign", Array.isArray(sign) ? EACH : (sign ?? ""), signs, (sign) => change("sign", { sign: (sign as Sign) || undefined }))}
      ${this.choice("Learning", Array.isArray(frozen) ? EACH : frozen ? "frozen" : "", learning, (frozen) => change("freezing", { frozen: frozen ? true : undefined }))}
      ${this.number(["connections", "Own learning rate"], lrate, (lrate) => change("the rate", { lrate }), brief(usual))}
      ${this.text("Link name", single(link) ?? "", (link) => change("the link", { link: link || undefined }), link ? EACH : "not linked")}
    </div>`;
  }

  override render(): TemplateResult {
    const { projections } = this.network.project.network;
    const { chosen } = this;
    const shown =
      projections.find(({ from, to }) => from === chosen?.from && to === chosen.to) ??
      projections.find(({ from }) => from !== BIAS) ??
      projections[0];
    return html`${this.#renderMatrix()}${shown ? this.#renderSettings(projections, shown) : nothing}${this.renderProblem("connections")}`;
  }
}
customElements.define("bp-connections", BpConnections);
