// What is true of eight living things (after Rumelhart and Todd, 1993; Rogers and McClelland, 2004).
import { into, oneHot, pool } from "./parts.mjs";

const RELATIONS = ["isa", "is", "can", "has"];
const ATTRIBUTES =
  `living-thing plant animal tree flower bird fish pine oak rose daisy robin canary sunfish salmon
  living pretty tall green red yellow grow move swim fly sing
  roots leaves bark branches petals skin wings feathers gills scales`.split(/\s+/);

/** By relation, without what is true of them all. */
const FACTS = {
  pine: ["plant tree pine", "tall green", "", "roots bark branches"],
  oak: ["plant tree oak", "tall", "", "roots leaves bark branches"],
  rose: ["plant flower rose", "pretty red", "", "roots leaves petals"],
  daisy: ["plant flower daisy", "pretty yellow", "", "roots leaves petals"],
  robin: ["animal bird robin", "red", "move fly", "skin wings feathers"],
  canary: ["animal bird canary", "yellow", "move fly sing", "skin wings feathers"],
  sunfish: ["animal fish sunfish", "yellow", "move swim", "skin gills scales"],
  salmon: ["animal fish salmon", "red", "move swim", "skin gills scales"],
};
const OF_ALL = ["living-thing", "living", "grow", ""];
const ITEMS = Object.keys(FACTS);

export default {
  semantic: {
    title: "Semantic network",
    network: {
      pools: [
        pool("item", "input", ITEMS),
        pool("relation", "input", RELATIONS),
        pool("representation", "hidden", 8),
        pool("hidden", "hidden", 15),
        pool("attribute", "output", ATTRIBUTES),
      ],
      projections: [
        ...into("representation", "item"),
        ...into("hidden", "representation", "relation"),
        { from: "bias", to: "attribute", weights: -2, frozen: true },
        { from: "hidden", to: "attribute" },
      ],
    },
    patterns: Object.entries(FACTS).flatMap(([item, facts], itemAt) =>
      RELATIONS.map((relation, at) => {
        const holds = [OF_ALL[at], ...facts[at].split(" ")];
        return {
          name: `${item} ${relation}`,
          input: [...oneHot(itemAt, ITEMS.length), ...oneHot(at, RELATIONS.length)],
          target: ATTRIBUTES.map((attribute) => Number(holds.includes(attribute))),
        };
      }),
    ),
    options: {
      lrate: 0.1,
      momentum: 0,
      wrange: 0.9,
      batch: 1,
      order: "permuted",
      ecrit: 0.04,
      nepochs: 1500,
    },
    seed: 8,
  },
};
