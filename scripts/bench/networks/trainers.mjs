// One network in each library, from the same problem. A library that cannot do the problem gives null.
import { loadLab, loadPeer, peerUrl } from "../load.mjs";

/**
 * @typedef {import("./problems.mjs").Problem} Problem
 * @typedef {object} Trainer
 * @property {(epochs: number) => void} train
 * @property {() => number} tss the summed squared error now, without learning
 */

/**
 * @param {Problem["patterns"]} patterns
 * @param {(input: number[]) => ArrayLike<number>} forward
 * @returns {number}
 */
function summedError(patterns, forward) {
  let tss = 0;
  for (const { input, target } of patterns) {
    const output = forward(input);
    for (const [unit, value] of target.entries()) tss += (value - output[unit]) ** 2;
  }
  return tss;
}

/**
 * A problem as a bp lab project document.
 * @param {Problem} problem
 * @returns {object}
 */
export function toProject({ sizes, patterns, layers, batch, lrate, momentum }) {
  const pools = sizes.map((units, i) => ({
    name: `layer${i}`,
    role: i === 0 ? "input" : i === layers.length ? "output" : "hidden",
    units,
  }));
  const projections = layers.flatMap(({ weights, biases }, i) => [
    { from: "bias", to: pools[i + 1].name, weights: biases.map((bias) => [bias]) },
    { from: pools[i].name, to: pools[i + 1].name, weights },
  ]);
  return {
    format: 1,
    title: sizes.join("-"),
    network: { pools, projections },
    patterns: patterns.map((pattern, i) => ({ name: `p${i}`, ...pattern })),
    options: { lrate, momentum, batch: batch === patterns.length ? "epoch" : batch },
    seed: 1,
  };
}

/**
 * @param {Problem} problem
 * @returns {Promise<Trainer>}
 */
export async function bpLab(problem) {
  const { Lab } = await loadLab();
  const lab = new Lab(toProject(problem));
  return {
    train(epochs) {
      const { stopped } = lab.train({ epochs });
      if (stopped !== "epochs") throw new Error(`Training stopped early: ${stopped}`);
    },
    tss: () => lab.test().tss,
  };
}

/**
 * @param {Problem} problem
 * @returns {Promise<Trainer>}
 */
export async function convnet({ sizes, patterns, layers, batch, lrate, momentum }) {
  await loadPeer("convnetjs/build/convnet.js");
  const { Net, Trainer, Vol } = globalThis.convnetjs;
  const net = new Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: sizes[0] },
    ...sizes.slice(1).map((units) => ({ type: "fc", num_neurons: units, activation: "sigmoid" })),
    { type: "regression", num_neurons: sizes.at(-1) },
  ]);
  // makeLayers puts one more dense layer before the loss.
  net.layers.splice(-2, 1);
  for (const [i, dense] of net.layers.filter(({ layer_type }) => layer_type === "fc").entries()) {
    dense.biases.w.set(layers[i].biases);
    for (const [unit, filter] of dense.filters.entries()) filter.w.set(layers[i].weights[unit]);
  }
  // It averages the gradient over a batch, where bp lab sums it.
  const trainer = new Trainer(net, { learning_rate: lrate * batch, momentum, batch_size: batch });
  const inputs = patterns.map(({ input }) => new Vol(input));
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (let i = 0; i < inputs.length; i++) trainer.train(inputs[i], patterns[i].target);
      }
    },
    tss: () => summedError(patterns, (input) => net.forward(new Vol(input)).w),
  };
}

/**
 * It has no momentum, and leaves f′ out of the output delta, so it does less work than the others.
 * @param {Problem} problem
 * @returns {Promise<Trainer | null>}
 */
export async function synaptic({ sizes, patterns, layers, batch, lrate }) {
  if (batch !== 1) return null;
  await loadPeer("synaptic/dist/synaptic.js");
  const { Layer, Network } = globalThis.synaptic;
  const pools = sizes.map((units) => new Layer(units));
  for (const [i, { weights, biases }] of layers.entries()) {
    pools[i].project(pools[i + 1]);
    for (const [unit, neuron] of pools[i + 1].list.entries()) {
      neuron.bias = biases[unit];
      for (const [sender, connection] of Object.values(neuron.connections.inputs).entries()) {
        connection.weight = weights[unit][sender];
      }
    }
  }
  const net = new Network({ input: pools[0], hidden: pools.slice(1, -1), output: pools.at(-1) });
  net.optimize();
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (let i = 0; i < patterns.length; i++) {
          net.activate(patterns[i].input);
          net.propagate(lrate, patterns[i].target);
        }
      }
    },
    tss: () => summedError(patterns, (input) => net.activate(input)),
  };
}

/**
 * @param {Problem} problem
 * @returns {Promise<Trainer | null>}
 */
export async function brain({ sizes, patterns, layers, batch, lrate, momentum }) {
  if (batch !== 1) return null;
  await loadPeer("brain.js/browser.js");
  const net = new globalThis.brain.NeuralNetwork({ learningRate: lrate, momentum });
  net.sizes = sizes;
  net.initialize();
  for (const [i, { weights, biases }] of layers.entries()) {
    net.biases[i + 1].set(biases);
    for (const [unit, row] of weights.entries()) net.weights[i + 1][unit].set(row);
  }
  const data = patterns.map(({ input, target }) => ({
    input: Float32Array.from(input),
    output: Float32Array.from(target),
  }));
  return {
    // Its inner loop: `train` would also convert the data on each call, and read the clock on each epoch.
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) net.trainPatterns(data);
    },
    tss: () => summedError(patterns, (input) => net.runInput(Float32Array.from(input))),
  };
}

/**
 * @param {Problem} problem
 * @returns {Promise<Trainer>}
 */
export async function tfjs({ patterns, layers, batch, lrate, momentum }) {
  await loadPeer("@tensorflow/tfjs/dist/tf.es2017.min.js");
  await loadPeer("@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.min.js");
  const { tf } = globalThis;
  tf.enableProdMode();
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  tf.wasm.setWasmPaths(peerUrl("@tensorflow/tfjs-backend-wasm/dist/"));
  if (!(await tf.setBackend("wasm")) || !tf.env().getBool("WASM_HAS_SIMD_SUPPORT")) {
    throw new Error("The wasm backend with SIMD did not start");
  }

  const variables = layers.map(({ weights, biases }) => ({
    weights: tf.variable(tf.transpose(weights)),
    biases: tf.variable(tf.tensor1d(biases)),
  }));
  const batches = Array.from({ length: Math.ceil(patterns.length / batch) }, (_, i) => {
    const part = patterns.slice(i * batch, (i + 1) * batch);
    return { inputs: tf.tensor2d(part.map((p) => p.input)), targets: tf.tensor2d(part.map((p) => p.target)) };
  });
  const forward = (inputs) =>
    variables.reduce(
      (act, { weights, biases }) => tf.sigmoid(tf.add(tf.matMul(act, weights), biases)),
      inputs,
    );
  const losses = batches.map(
    ({ inputs, targets }) =>
      () =>
        tf.sum(tf.squaredDifference(forward(inputs), targets)),
  );
  // bp lab descends half the summed squared error.
  const optimizer = tf.train.momentum(lrate / 2, momentum);
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) for (const loss of losses) optimizer.minimize(loss);
    },
    tss: () => losses.reduce((tss, loss) => tss + tf.tidy(() => loss().dataSync()[0]), 0),
  };
}
