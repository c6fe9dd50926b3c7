// One frame of the representation views. No peer computes these, so there is one contestant.
import { loadLab } from "../load.mjs";
import { clusters, facts, makeProblem } from "../networks/problems.mjs";
import { toProject } from "../networks/trainers.mjs";

export const title = "Representations";
export const unit = "frames";

export const workloads = [
  ["12-15-36, 32 patterns", [12, 15, 36], facts(8, 4)],
  ["64-32-10, 1,792 patterns", [64, 32, 10], clusters(1792)],
  ["784-128-10, 512 patterns", [784, 128, 10], clusters(512)],
  ["20-16-5, 50,000 patterns", [20, 16, 5], clusters(50_000)],
].map(([name, sizes, patterns]) => ({ name, sizes, patterns, batch: 1, lrate: 0.01 }));

export const contestants = {
  /**
   * @param {import("../networks/problems.mjs").Recipe} workload
   * @returns {Promise<import("../timer.mjs").Job>}
   */
  async "bp lab"(workload) {
    const { Lab } = await loadLab();
    const lab = new Lab(toProject(makeProblem(workload)));
    let frame;
    return {
      run(count) {
        for (let done = 0; done < count; done++) frame = lab.representation({ pool: "layer1" });
      },
      check() {
        if (frame.tree.merges.length !== frame.rows.length - 1) throw new Error("The tree is not whole");
      },
    };
  },
};
