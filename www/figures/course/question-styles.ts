import { css } from "lit";
import { proseStyles } from "./block-element.ts";
import { feedbackStyles } from "./feedback.ts";

export const questionStyles = [
  proseStyles,
  feedbackStyles,
  css`
    :host { --text-size: 17.5px; scroll-margin: 24px; }
    .card { gap: 10px; padding: 14px 18px 16px; break-inside: avoid; }
    .card:focus-visible { outline-color: var(--mark); }
    header { display: flex; align-items: baseline; gap: 10px; font-size: 12px; letter-spacing: 0.06em; text-transform: uppercase; }
    header b { color: var(--accent); }
    header b span { text-transform: none; }
    header .tick { margin-left: auto; color: var(--accent); font-weight: 600; }
    header .elsewhere { margin: -6px -6px -6px auto; letter-spacing: 0; text-transform: none; }
    fieldset { display: grid; gap: 4px; min-width: 0; margin: 0; padding: 0; border: 0; }
    .choice { display: flex; align-items: baseline; gap: 10px; padding: 6px 10px; border: 1px solid var(--line); border-radius: 8px;
      font: 16.5px/1.4 var(--serif); cursor: pointer; }
    .choice:hover { background: var(--sunken); }
    .choice:has(:checked) { border-color: var(--accent); background: var(--tint); }
    .choice input { flex: none; margin: 0; translate: 0 1px; }
    .field { display: flex; align-items: center; gap: 8px; min-width: 0; font: 17.5px var(--serif); }
    .field input { width: 130px; font-family: var(--sans); }
    .field.wide { flex: 1 1 100%; }
    .field.wide input { flex: 1; }
    textarea { width: 100%; min-height: 92px; padding: 8px 10px; font: 16.5px/1.45 var(--serif); field-sizing: content; resize: vertical; }
    .help { --text-size: 16.5px; display: grid; grid-template-columns: minmax(0, 1fr); justify-items: start; gap: 8px;
      padding-top: 10px; border-top: 1px solid var(--line); }
    .help > .text { width: 100%; }
    .help > strong { color: var(--muted); font-size: 12px; letter-spacing: 0.06em; text-transform: uppercase; }
    [role="status"]:not(:has(p)) { margin-top: -10px; }
    .written { display: none; white-space: pre-wrap; }
    @media (max-width: 480px) { .card { padding-inline: 12px; } .field input { width: 100px; } }
    @media print {
      :host { --text-size: 11pt; }
      form button:not(.number), textarea, .elsewhere, .hint, .help > button { display: none !important; }
      .choice, .field, .help { --text-size: 10.5pt; font-size: 10.5pt; }
      .choice { padding-block: 1px; border: 0; }
      .written { display: block; min-height: 3em; padding-left: 10px; border-left: 2px solid var(--accent); }
    }
  `,
];
