import { css, html, type TemplateResult } from "lit";
import type { Feed } from "../../api/index.ts";
import { parseWhole } from "../../kit/format.ts";
import { BIAS, computes, type Pool } from "../../state/network.ts";
import { EditorPart, formStyles, textOf } from "./part.ts";

/** Makes a pool recurrent by unfolding it: a copy for each step, with linked weights. */
export class BpUnfold extends EditorPart {
  static override properties = { ...EditorPart.properties, pool: { state: true }, feed: { state: true } };
  static override styles = [
    formStyles,
    css`
      form { margin-top: 4px; }
      .fields > .steps { flex: 0 0 54px; }
    `,
  ];
  declare pool?: string;
  declare feed?: Feed;
  #steps = "2";

  /** The ways that suit this pool, the likeliest first. */
  #feeds({ name, units }: Pool): [Feed, string][] {
    const { pools, blocks } = this.network;
    const senders = blocks.filter(({ from, to }) => to === name && from !== BIAS);
    const feeds: [Feed, string, boolean][] = [
      ["sequence", "the next pattern at each step", pools.some(({ copies }) => copies === name)],
      ["state", "the pool's state at step 0", senders.length === 1 && senders[0]?.senders === units],
      ["every", "the same at every step", true],
      ["first", "given at the first step only", true],
    ];
    return feeds.filter(([, , suits]) => suits).map(([feed, words]) => [feed, words]);
  }

  override render(): TemplateResult {
    const pools = this.network.pools.filter(computes);
    const pool = pools.find(({ name }) => name === this.pool) ?? (pools[0] as Pool);
    const feeds = this.#feeds(pool);
    const [feed] = feeds.find(([feed]) => feed === this.feed) ?? (feeds[0] as [Feed, string]);
    const unfold = (event: Event): void => {
      event.preventDefault();
      const steps = parseWhole(this.#steps) ?? 0;
      if (steps < 2) this.editor.refuse("unfold", "Type a whole number of steps, 2 or more.");
      else void this.editor.apply("unfold", "the unfolding", { unfold: { pool: pool.name, steps, feed } });
    };
    return html`<details><summary>Unfold a recurrent pool</summary>
      <form class="stack" @submit=${unfold}>
        <p class="note">The pool gets a copy for each step in time. Each copy feeds the next, through linked weights.</p>
        <div class="fields">
          ${this.choice(
            "Pool to unfold",
            pool.name,
            pools.map(({ name }) => [name, name] as const),
            (name) => (this.pool = name),
          )}
          <label class="field steps">Steps<input type="text" inputmode="numeric" value="2" @input=${(event: Event) => (this.#steps = textOf(event))} /></label>
        </div>
        <div class="fields">${this.choice("Its input is", feed, feeds, (feed) => (this.feed = feed))}<button>Unfold</button></div>
        ${this.renderProblem("unfold")}
      </form>
    </details>`;
  }
}
customElements.define("bp-unfold", BpUnfold);
