import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { brief } from "../../kit/format.ts";
import { icon } from "../../kit/icons.ts";
import "../../kit/number.ts";
import "../../kit/option.ts";
import type { Path } from "../../state/landscape/path.ts";
import { MOST_PATHS, type PathOptions } from "../../state/landscape/settings.ts";
import { mostEpochs } from "../../state/landscape/subject.ts";
import { pointText, verdict } from "../../state/landscape/words.ts";
import { pathColour } from "./colours.ts";
import { SceneFigure } from "./scene-figure.ts";

function summary({ lrate, momentum, wdecay, batch, error }: PathOptions): string {
  const parts = [
    `lrate ${brief(lrate)}`,
    `momentum ${brief(momentum)}`,
    wdecay > 0 && `decay ${brief(wdecay)}`,
    batch !== "epoch" && (batch === 1 ? "by pattern" : `batch ${batch}`),
    error === "cee" && "cross-entropy",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Every path with its verdict, and the start and options of the chosen one. */
export class BpLandscapePaths extends SceneFigure {
  static override styles = css`
    .stack { gap: 6px; }
    h2, h3 { margin-right: auto; }
    ul { display: grid; gap: 2px; margin: 0 -8px; padding: 0; list-style: none; }
    li { display: flex; align-items: flex-start; border-radius: 8px; }
    li:has([aria-current="true"]) { background: var(--sunken); }
    button.path { flex: 1; min-width: 0; align-items: flex-start; justify-content: flex-start; gap: 8px; padding: 5px 0 5px 8px;
      border: 0; background: none; font-size: 12.5px; line-height: 1.3; text-align: left; white-space: normal; }
    .chip { flex: none; width: 20px; border-radius: 50%; color: var(--surface); font-size: 11px; font-weight: 700; line-height: 20px; text-align: center; }
    .words { display: grid; }
    .verdict { min-height: 3.9em; }
    .words .note { font-size: 11.5px; }
    .own > bp-number { --field: 76px; }
    .own { padding-top: 8px; border-top: 1px solid var(--line); }
  `;

  #renderPath(path: Path): TemplateResult {
    const { scene } = this;
    const [walk, options] = [path.walk.value, path.options.value];
    const [where, how] = walk ? verdict(walk, scene, options.wdecay) : [path.walk.problem ?? "Training…"];
    const [x = 0, y = 0] = [walk?.trail.x.at(-1), walk?.trail.y.at(-1)];
    return html`<li>
      <button class="path" aria-current=${path === scene.path.value} @click=${() => (scene.chosen.chosen.value = path.slot)}>
        <span class="chip" style="background: ${pathColour(path.slot)}">${path.name}</span>
        <span class="words"><span class="verdict"><b>${where}</b> ${how}</span>
          <span class="note">${walk ? `ends at ${pointText([x, y])}` : nothing}</span>
          <span class="note">${summary(options)}</span></span>
      </button>
      <button class="quiet small" aria-label="Remove path ${path.name}" @click=${() => this.#remove(path)}>${icon("close")}</button>
    </li>`;
  }

  async #remove(path: Path): Promise<void> {
    this.scene.removePath(path);
    await this.updateComplete;
    this.find("button")?.focus();
  }

  #renderOwn(path: Path): TemplateResult {
    const { scene } = this;
    const [start, options] = [path.start.value, path.options.value];
    const names = [
      "lrate",
      "momentum",
      "wdecay",
      "batch",
      ...(scene.subject.hasTce ? (["error"] as const) : []),
    ] as const;
    return html`<div class="stack own" role="group" aria-labelledby="own">
      <h3 id="own">Path ${path.name}</h3>
      ${scene.slice.labels.map(
        (
          label,
          axis,
        ) => html`<bp-number label="Start: ${label}" digits="4" min="-1e6" max="1e6" .value=${start[axis]}
          @change=${({ detail }: CustomEvent<number>) => scene.moveStart(axis ? [start[0], detail] : [detail, start[1]])}></bp-number>`,
      )}
      ${names.map(
        (name) => html`<bp-option name=${name} .value=${options[name]}
          @change=${(event: CustomEvent<Partial<PathOptions>>) => scene.setOptions(event.detail)}></bp-option>`,
      )}
    </div>`;
  }

  override render(): TemplateResult {
    const { scene } = this;
    const [paths, path, { epochs }] = [scene.paths.value, scene.path.value, scene.chosen];
    return html`<section class="card stack" aria-labelledby="heading">
      <div class="row"><h2 id="heading">Paths</h2>
        <button class="small" aria-disabled=${paths.length >= MOST_PATHS} title="A copy of the chosen path, to move or change. There can be ${MOST_PATHS}."
          @click=${() => scene.addPath()}>Add a path</button></div>
      ${
        path
          ? html`<ul>${repeat(
              paths,
              ({ slot }) => slot,
              (it) => this.#renderPath(it),
            )}</ul>`
          : html`<p class="note">Click the map to start a path there.</p>`
      }
      <bp-number label="Epochs for every path" whole min="1" max=${mostEpochs(scene.subject.network)} style="--field: 76px" .value=${epochs.value}
        @change=${(event: CustomEvent<number>) => (epochs.value = event.detail)}></bp-number>
      ${path ? this.#renderOwn(path) : nothing}
    </section>`;
  }
}
customElements.define("bp-landscape-paths", BpLandscapePaths);
