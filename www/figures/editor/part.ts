import { css, html, noChange, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { BpElement } from "../../kit/element.ts";
import { exact, parseNumber } from "../../kit/format.ts";
import type { Area, Editor } from "../../state/editor/editor.ts";
import type { Network } from "../../state/network.ts";

export const formStyles = css`
  .field { display: grid; gap: 2px; min-width: 0; color: var(--muted); font-size: 11.5px; line-height: 14px; }
  .field > :is(input, select) { width: 100%; height: 28px; color: var(--ink); font-size: 13px; }
  .fields { display: flex; align-items: end; gap: 6px 8px; }
  .fields > .field { flex: 1 1 0; }
  .fields > button { flex: none; min-height: 28px; }
  .check { display: inline-flex; align-items: center; gap: 6px; min-height: 28px; font-size: 13px; }
  .check input { width: 16px; height: 16px; margin: 0; }
  .problem { overflow-wrap: anywhere; }
  .heading { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; min-height: 28px; }
  .heading > :first-child { margin-right: auto; }
  ::placeholder { color: var(--muted); opacity: 0.8; }
`;

export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** `checked` is a binding, so that the owner decides when a click is overruled. */
export function check(
  label: string,
  checked: unknown,
  change: (checked: boolean) => unknown,
): TemplateResult {
  return html`<label class="check"><input type="checkbox" .checked=${checked}
    @change=${(event: Event) => change((event.target as HTMLInputElement).checked)} />${label}</label>`;
}

/** A part of the editor. Its fields show the project, and go back to it when an edit is refused. */
export class EditorPart extends BpElement {
  static override properties = { editor: { attribute: false } } as typeof BpElement.properties;
  declare editor: Editor;

  protected get network(): Network {
    return this.editor.store.network;
  }

  protected renderProblem(area: Area): unknown {
    const problem = this.editor.problem.value;
    return problem?.area === area ? html`<p class="problem" role="alert">${problem.text}</p>` : nothing;
  }

  /** Binds a control to the project, but leaves it as the user set it while edits are on their way. */
  protected settled(value: boolean): unknown {
    return this.editor.pending.value ? noChange : live(value);
  }

  protected choice<Value extends string>(
    label: string,
    value: Value,
    choices: readonly (readonly [Value, string])[],
    change: (value: Value) => unknown,
  ): TemplateResult {
    return html`<label class="field">${label}<select aria-label=${label} @change=${(event: Event) => change(textOf(event) as Value)}>
      ${choices.map(([key, words]) => html`<option value=${key} .selected=${this.settled(key === value)}>${words}</option>`)}
    </select></label>`;
  }

  /** `change` resolves to whether the text was accepted. Binding it loosely leaves typing alone during other edits. */
  protected text(
    label: string,
    value: string,
    change: (text: string) => Promise<boolean>,
    hint = "",
  ): TemplateResult {
    const commit = async (event: Event): Promise<void> => {
      const input = event.target as HTMLInputElement;
      const typed = input.value;
      await change(typed.trim());
      await this.updateComplete;
      if (input.value === typed) input.value = input.defaultValue;
    };
    return html`<label class="field">${label}<input type="text" autocomplete="off" spellcheck="false"
      value=${value} .value=${value} placeholder=${hint || nothing} @change=${commit} /></label>`;
  }

  /** A number that may be left empty, in which case `hint` says what holds. */
  protected number(
    [area, label]: [Area, string],
    value: number | undefined,
    change: (value: number | undefined) => Promise<boolean>,
    hint = "",
  ): TemplateResult {
    const commit = async (text: string): Promise<boolean> => {
      const typed = text ? parseNumber(text) : undefined;
      if (typed !== null) return change(typed);
      this.editor.refuse(area, `“${text}” is not a number.`);
      return false;
    };
    return this.text(label, value === undefined ? "" : exact(value), commit, hint);
  }
}
