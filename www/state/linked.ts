import { computed, signal } from "@preact/signals-core";
import { perStore } from "./per-store.ts";
import { isWeight, type WeightSelection } from "./selection.ts";

/** More outlines than this would hide the picture. */
const MOST_COPIES = 2000;

/** The other weights that share the selected one's value. */
export const copiesOfSelected = perStore((store) => {
  const { network, selection } = store;
  const groups = signal<Uint32Array>(new Uint32Array());
  if (network.project.network.projections.some(({ link }) => link) && !store.closed) {
    void store.lab.layout().then(({ group }) => (groups.value = group));
  }
  return computed(() => {
    const [chosen, group] = [selection.value, groups.value];
    const copies: WeightSelection[] = [];
    if (!isWeight(chosen)) return copies;
    const own = network.weightIndex(chosen);
    for (let index = 0; index < group.length && copies.length < MOST_COPIES; index++) {
      if (index !== own && group[index] === group[own])
        copies.push({ kind: "weight", ...network.weightAt(index) });
    }
    return copies;
  });
});
