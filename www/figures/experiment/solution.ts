import { css, html, nothing, type TemplateResult } from "lit";
import type { Solution, UnitLogic } from "../../api/index.ts";
import { signedScale } from "../../kit/colour.ts";
import "../../kit/figure.ts";
import { fixed } from "../../kit/format.ts";
import type { Table } from "../../kit/table-data.ts";
import { Query } from "../../state/query.ts";
import { LabFigure } from "../lab/lab-figure.ts";
import { logicText, look, unitDescription } from "./look.ts";

/** With more patterns than this, activations are left to the figure's table. */
const MOST_COLUMNS = 8;

/** Names the live lab's units, and its whole solution, as logic. The problem must be binary. */
export class BpSolution extends LabFigure {
  static override styles = [
    look,
    css`
      .whole { min-height: 28px; font: 700 18px/1.5 var(--serif); }
      .whole.unnamed { color: var(--muted); font-weight: 400; }
      .scroll { overflow-x: auto; }
      table { table-layout: auto; }
      th, td { padding: 3px 4px; }
      tbody th { width: 1%; padding-right: 12px; font-weight: 400; }
      .says { min-width: 150px; text-align: left; white-space: normal; }
      .act { width: 40px; border: 1px solid var(--surface); text-align: center; }
    `,
  ];
  readonly #solution = new Query(this, (lab) => lab.solution());

  #whole({ logic, hidden, outputs, unlearned }: Solution): TemplateResult {
    const patterns = this.store.network.patterns("train");
    const missed =
      unlearned.length > 4
        ? `${unlearned.length} patterns`
        : unlearned.map((row) => patterns[row]?.name).join(", ");
    const note = unlearned.length > 0 ? `Not learned yet: ${missed}.` : "Every pattern is learned.";
    const isNamed = [...hidden, ...outputs].every((unit) => unit.logic);
    const instead = isNamed ? "Every unit has a name." : "Not every unit can be named.";
    return html`<p class="whole ${logic ? "" : "unnamed"}">${logic ? logicText(logic) : instead}</p>
      <p class="note">${note}</p>`;
  }

  #table({ hidden, outputs }: Solution): Table {
    const { network } = this.store;
    return {
      columns: ["unit", "computes", ...network.patterns("train").map(({ name }) => name ?? "")],
      rows: [...hidden, ...outputs].map((unit) => [
        network.unitName(unit.pool, unit.unit),
        unitDescription(unit),
        ...unit.act,
      ]),
    };
  }

  override render(): TemplateResult | typeof nothing {
    const solution = this.#solution.value;
    if (solution === null)
      return html`<p class="card note">This network has too many units to be described as logic.</p>`;
    if (!solution) return nothing;
    const { network } = this.store;
    const patterns = network.patterns("train").length <= MOST_COLUMNS ? network.patterns("train") : [];
    const scale = signedScale(1);
    const row = (unit: UnitLogic): TemplateResult => html`<tr>
      <th scope="row">${network.unitName(unit.pool, unit.unit)}</th>
      <td class="says ${unit.logic ? "" : "note"}">${logicText(unitDescription(unit))}</td>
      ${[...unit.act.subarray(0, patterns.length)].map(
        (act) =>
          html`<td class="act" style="background: ${scale.colour(act)}; color: ${scale.ink(act)}">${fixed(act, 2)}</td>`,
      )}
    </tr>`;
    return html`<bp-figure heading="As logic" .table=${() => this.#table(solution)}
      caption="A unit is on above 0.6 and off below 0.4. Square brackets hold what one hidden unit computes.">
      <div>
        ${this.#whole(solution)}
        <div class="scroll" tabindex="0" role="group" aria-label="What each unit computes"><table>
          <thead><tr><th scope="col">Unit</th><th scope="col" class="says">Computes</th>
            ${patterns.map(({ name }) => html`<th scope="col" class="act">${name}</th>`)}</tr></thead>
          <tbody>${[...solution.hidden, ...solution.outputs].map(row)}</tbody>
        </table></div>
      </div>
    </bp-figure>`;
  }
}
customElements.define("bp-solution", BpSolution);
