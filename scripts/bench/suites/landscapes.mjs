// The 1:1:1 surface, beside a loop written for that one network. ../landscapes/page.mjs times the page.
import { loadLab } from "../load.mjs";

export const title = "Landscapes";
export const unit = "surfaces";
export const workloads = [{ name: "1:1:1 surface, 512×512", size: 512, target: 2 }];

const REACH = 8;

/**
 * A forward pass of both patterns at every point, with nothing allocated or called in the loop but `Math.exp`.
 * @param {number} size
 * @returns {Float64Array}
 */
function handWritten(size) {
  const errors = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const outgoing = -REACH + (2 * REACH * row) / (size - 1);
    for (let column = 0; column < size; column++) {
      const incoming = -REACH + (2 * REACH * column) / (size - 1);
      let tss = 0;
      for (let bit = 0; bit < 2; bit++) {
        const hidden = 1 / (1 + Math.exp(-incoming * bit));
        const miss = bit - 1 / (1 + Math.exp(-outgoing * hidden));
        tss += miss * miss;
      }
      errors[row * size + column] = tss;
    }
  }
  return errors;
}

/**
 * @param {() => Float64Array} surface
 * @param {number} size
 * @returns {import("../timer.mjs").Job}
 */
function job(surface, size) {
  let last;
  return {
    run(count) {
      for (let done = 0; done < count; done++) last = surface();
    },
    check() {
      if (!handWritten(size).every((tss, at) => Math.abs(tss - last[at]) < 1e-12))
        throw new Error("The surface is wrong");
    },
  };
}

export const contestants = {
  async "bp lab"({ size }) {
    const { Lab, preset } = await loadLab();
    const lab = new Lab(await preset("1-1-1"));
    const axis = (from, to) => ({ from, to, receiver: 0, sender: 0, min: -REACH, max: REACH });
    return job(() => lab.surface({ x: axis("input", "hidden"), y: axis("hidden", "output"), size }), size);
  },
  "JavaScript loop": ({ size }) => job(() => handWritten(size), size),
};
