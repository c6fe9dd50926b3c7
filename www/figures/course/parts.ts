/** What a figure block can show. Each part is loaded when a lesson first asks for it. */

export interface Part {
  /** The element, which is given `store`, and `reading` and `block` if it is the course's own. */
  tag: string;
  /** In pixels, where the element has no height of its own. */
  height?: number;
  load(): Promise<unknown>;
}

const activity = (): Promise<unknown> => import("./activity.ts");
const experiment: Part = { tag: "bp-lesson-experiment", load: () => import("./experiment.ts") };
const codes: Part = { tag: "bp-lesson-codes", load: () => import("./codes.ts") };

export const PARTS = new Map<string, Part>(
  Object.entries({
    network: { tag: "bp-network", height: 350, load: () => import("../lab/network-figure.ts") },
    weights: { tag: "bp-weights", load: () => import("./weights.ts") },
    patterns: { tag: "bp-patterns", load: () => import("../lab/patterns.ts") },
    curve: { tag: "bp-curves", height: 270, load: () => import("../lab/curves.ts") },
    plane: { tag: "bp-responses", height: 320, load: () => import("../lab/responses.ts") },
    arithmetic: { tag: "bp-readout", load: () => import("../lab/readout.ts") },
    logs: { tag: "bp-logs", load: () => import("../explain/logs.ts") },
    logic: { tag: "bp-solution", load: () => import("../experiment/solution.ts") },
    activations: { tag: "bp-activity", load: activity },
    deltas: { tag: "bp-activity", load: activity },
    line: { tag: "bp-decision-line", height: 460, load: () => import("./line.ts") },
    cube: { tag: "bp-cube", height: 420, load: () => import("./cube.ts") },
    logistic: { tag: "bp-logistic", load: () => import("./logistic.ts") },
    tangent: { tag: "bp-tangent", height: 340, load: () => import("./tangent.ts") },
    starts: { tag: "bp-starts", load: () => import("./starts.ts") },
    landscape: { tag: "bp-lesson-landscape", load: () => import("./landscape.ts") },
    headline: experiment,
    histogram: experiment,
    fan: experiment,
    gallery: experiment,
    sweep: experiment,
    paired: experiment,
    codes,
    space: codes,
    tree: codes,
    cascade: { tag: "bp-lesson-cascade", load: () => import("./cascade.ts") },
    unfolded: { tag: "bp-unfolding", load: () => import("../extensions/unfolding.ts") },
    linked: { tag: "bp-linked-wed", load: () => import("../extensions/linked-wed.ts") },
    timeline: { tag: "bp-timeline", load: () => import("../extensions/timeline.ts") },
  }),
);
