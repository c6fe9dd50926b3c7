import { css, html, nothing, type TemplateResult } from "lit";
import "../../kit/option.ts";
import type { PathOptions } from "../../state/landscape/settings.ts";
import { verdict } from "../../state/landscape/words.ts";
import { pathColour } from "./colours.ts";
import "./map.ts";
import { SceneFigure } from "./scene-figure.ts";

/** A map with one start, its verdict, and only the options named in `controls`. */
export class BpLandscapeTrimmed extends SceneFigure {
  static override properties = { ...SceneFigure.properties, controls: {} };
  static override styles = css`
    .card { padding: 10px 14px 12px 8px; }
    .below { display: grid; gap: 4px; margin: 6px 0 0 6px; }
    .options { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 2px 24px; }
    .verdict { min-height: 2.8em; padding-left: 10px; border-left: 3px solid; }
  `;
  declare controls: string;

  override render(): TemplateResult {
    const { scene } = this;
    const [path, options] = [scene.path.value, scene.options.value];
    const walk = path?.walk.value;
    const [where, how] = walk ? verdict(walk, scene, options.wdecay) : [];
    const names = this.controls
      .split(/[\s,]+/)
      .filter((name) => Object.hasOwn(options, name)) as (keyof PathOptions)[];
    return html`<div class="card">
      <bp-landscape-map fixed .scene=${scene}></bp-landscape-map>
      <div class="below">
        <p class="verdict" style="border-color: ${pathColour(path?.slot ?? 0)}"><b>${where}</b><br />${how}</p>
        ${scene.problem ? html`<p class="problem" role="alert">${scene.problem}</p>` : nothing}
        <div class="options">${names.map(
          (name) => html`<bp-option name=${name} .value=${options[name]}
            @change=${(event: CustomEvent<Partial<PathOptions>>) => scene.setOptions(event.detail)}></bp-option>`,
        )}</div>
      </div>
    </div>`;
  }
}
customElements.define("bp-landscape-trimmed", BpLandscapeTrimmed);
