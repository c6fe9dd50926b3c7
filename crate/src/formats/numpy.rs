//! A NumPy script that goes on training from the lab's present state. It has only the lines that the project
//! needs, and whatever the user typed appears only inside string literals.

use super::text::written;
use crate::error::ensure;
use crate::project::{Activation, BIAS, Block, Measure, Network, Order, Pool, Project, Role, Scale, Sign};
use crate::{Lab, Result};

/// Adds a line to the script.
macro_rules! line {
    ($script:expr, $($format:tt)+) => {{
        $script.push_str(&format!($($format)+));
        $script.push('\n');
    }};
}

/// JSON's string literals are also Python's.
fn literal(text: &str) -> String {
    serde_json::to_string(text).expect("a string is JSON")
}

fn key(block: &Block) -> String {
    format!("{}, {}", literal(&block.from), literal(&block.to))
}

fn number(value: f64) -> String {
    match value {
        f64::INFINITY => "np.inf".into(),
        f64::NEG_INFINITY => "-np.inf".into(),
        _ if value.is_nan() => "np.nan".into(),
        _ => written(value),
    }
}

fn list(values: impl Iterator<Item = f64>) -> String {
    format!("[{}]", values.map(number).collect::<Vec<_>>().join(", "))
}

fn array(rows: impl Iterator<Item = String>, kind: &str, indent: &str) -> String {
    let rows: Vec<String> = rows.collect();
    if rows.iter().map(|row| row.len() + 2).sum::<usize>() < 60 {
        return format!("np.array([{}], {kind})", rows.join(", "));
    }
    let lines: String = rows.iter().map(|row| format!("{indent}    {row},\n")).collect();
    format!("np.array([\n{lines}{indent}], {kind})")
}

/// A dictionary with a matrix for each of these projections.
fn matrices(blocks: &[&Block], kind: &str, value: &dyn Fn(usize) -> f64) -> String {
    let entry = |block: &&Block| {
        let row =
            |receiver: usize| list((0..block.senders).map(|sender| value(block.index(receiver, sender))));
        format!("    ({}): {},\n", key(block), array((0..block.receivers).map(row), kind, "    "))
    };
    format!("{{\n{}}}", blocks.iter().map(entry).collect::<String>())
}

fn columns(network: &Network, pool: &Pool) -> String {
    let columns = network.columns_of(pool);
    format!("{}:{}", columns.start, columns.end)
}

/// A function's name and body, and its derivative in terms of the activation `@`.
fn function(activation: Activation) -> (&'static str, &'static str, &'static str) {
    match activation {
        Activation::Logistic => ("logistic", "1 / (1 + np.exp(-np.maximum(net, -700)))", "@ * (1 - @)"),
        Activation::Linear => ("linear", "net", "1"),
        Activation::Tanh => ("tanh", "np.tanh(net)", "(1 - @ ** 2)"),
        Activation::Relu => ("relu", "np.maximum(net, 0)", "(@ > 0)"),
        Activation::Threshold => ("threshold", "1.0 * (net > 0)", "1"),
        Activation::Softmax => ("softmax", "np.exp(net - net.max()) / np.exp(net - net.max()).sum()", ""),
    }
}

pub fn script(lab: &Lab) -> Result<String> {
    let project = lab.project();
    ensure!(!project.patterns.is_empty(), "patterns", "there are none to train on");
    let progress = lab.progress();
    ensure!(
        progress.presented == 0,
        "numpy",
        "the script begins with a whole epoch; step to the end of this one first"
    );
    let mut script = String::from(
        "\"\"\"Back propagation, going on from where bp lab stood. It needs only NumPy.\"\"\"\n\n",
    );
    line!(script, "import numpy as np\n\ntitle = {}", literal(&project.title));
    write_data(&mut script, &project);
    let rules = write_weights(&mut script, lab);
    write_passes(&mut script, &project, &lab.table().blocks);
    line!(script, "\n\ndef change_weights(wed):\n{rules}\n");
    write_training(&mut script, &project, progress.epoch);
    Ok(script)
}

fn write_data(script: &mut String, project: &Project) {
    let Project { network, patterns, options, .. } = project;
    let perceptron = network.pools.iter().any(|pool| pool.activation() == Activation::Threshold);
    let (momentum, wdecay) = if perceptron { (0.0, 0.0) } else { (options.momentum, options.wdecay) };
    line!(
        script,
        "lrate, momentum, wdecay = {}, {}, {}",
        number(options.lrate),
        number(momentum),
        number(wdecay)
    );
    line!(script, "nepochs, ecrit = {}, {}", options.nepochs, number(options.ecrit));
    line!(script, "batch = {}  # patterns per update\n", options.batch.size(patterns.len()));
    line!(script, "# A row per pattern. A target of nan means \"don't care\".");
    line!(script, "inputs = {}", array(patterns.iter().map(|p| list(p.input.iter().copied())), "float", ""));
    let targets = patterns.iter().map(|p| list(p.target.iter().map(|target| target.unwrap_or(f64::NAN))));
    line!(script, "targets = {}", array(targets, "float", ""));
    let scales = project.input_scales();
    if scales.iter().any(|&scale| scale != Scale::NONE) {
        line!(script, "mean = np.array({}, float)", list(scales.iter().map(|scale| scale.mean)));
        line!(script, "spread = np.array({}, float)", list(scales.iter().map(|scale| scale.spread)));
        line!(script, "inputs = (inputs - mean) / spread");
    }
    for pool in network.pools_of(Role::Output).filter(|_| options.tmax != 1.0) {
        let (on, span) = (number(options.tmax), columns(network, pool));
        let shared = if pool.activation() == Activation::Softmax {
            format!(" / {}", pool.units - 1)
        } else {
            String::new()
        };
        line!(
            script,
            "t = targets[:, {span}]\nt[:] = np.where(t == 1, {on}, np.where(t == 0, (1 - {on}){shared}, t))  # tmax"
        );
    }
    if network.units_of(Role::Context) > 0 {
        let starts = (0..patterns.len()).filter(|&index| index == 0 || patterns[index].start);
        line!(
            script,
            "starts = {}  # the first pattern of each sequence",
            list(starts.map(|index| index as f64))
        );
    }
}

/// Returns the body of `change_weights`, which depends on the constraints that there are.
fn write_weights(script: &mut String, lab: &Lab) -> String {
    let (table, run, project) = (lab.table(), lab.run(), lab.project());
    let having = |test: &dyn Fn(usize) -> bool| {
        table.blocks.iter().filter(|b| b.range().any(test)).collect::<Vec<_>>()
    };
    let (all, weights) = (having(&|_| true), run.weights());
    let changes = run.model().read(&run.state.memory.parameters.changes, 0);
    line!(script, "\n# w[sender, receiver] has a row per receiving unit. dw is each weight's last change.");
    line!(script, "w = {}", matrices(&all, "float", &|index| weights[index]));
    if changes.iter().all(|&change| change == 0.0) {
        line!(script, "dw = {{key: np.zeros_like(w[key]) for key in w}}");
    } else {
        line!(script, "dw = {}", matrices(&all, "float", &|index| changes[index]));
    }

    let mut rules = String::new();
    let mut shared = vec![false; table.count()];
    table
        .group
        .iter()
        .enumerate()
        .for_each(|(index, &first)| shared[first as usize] |= first as usize != index);
    let linked = having(&|index| shared[table.group[index] as usize]);
    if !linked.is_empty() {
        line!(script, "# Weights with the same number are linked.");
        line!(script, "group = {}", matrices(&linked, "int", &|index| table.group[index].into()));
        line!(rules, "    total = np.zeros({})\n    for key in group:", table.count());
        line!(
            rules,
            "        np.add.at(total, group[key], wed[key])\n    for key in group:\n        wed[key] = total[group[key]]"
        );
    }
    let own = project.network.projections.iter().zip(&table.blocks);
    let rates: Vec<String> =
        own.filter_map(|(p, block)| Some(format!("({}): {}", key(block), number(p.lrate?)))).collect();
    let lrate = if rates.is_empty() { "lrate" } else { "own_lrate.get(key, lrate)" };
    if !rates.is_empty() {
        line!(script, "own_lrate = {{{}}}", rates.join(", "));
    }
    line!(
        rules,
        "    for key in w:\n        dw[key] = {lrate} * wed[key] - wdecay * w[key] + momentum * dw[key]"
    );
    let frozen = having(&|index| table.frozen[index]);
    if !frozen.is_empty() {
        line!(script, "free = {}", matrices(&frozen, "float", &|index| f64::from(!table.frozen[index])));
        line!(rules, "        dw[key] *= free.get(key, 1)");
    }
    line!(rules, "        w[key] += dw[key]");
    let signed = having(&|index| table.sign[index].is_some());
    if !signed.is_empty() {
        line!(script, "low = {}", matrices(&signed, "float", &|index| Sign::bounds(table.sign[index]).0));
        line!(script, "high = {}", matrices(&signed, "float", &|index| Sign::bounds(table.sign[index]).1));
        line!(rules, "        if key in low:\n            w[key] = np.clip(w[key], low[key], high[key])");
    }
    rules + "        wed[key][:] = 0"
}

fn write_passes(script: &mut String, Project { network, options, .. }: &Project, blocks: &[Block]) {
    let computed = || network.pools.iter().filter(|pool| pool.role.computes());
    let mut functions: Vec<_> = computed().map(|pool| function(pool.activation())).collect();
    functions.sort_unstable();
    functions.dedup();
    for (name, body, _) in functions {
        line!(script, "\n\ndef {name}(net):\n    return {body}");
    }

    line!(script, "\n\ndef compute_output(x, last):");
    line!(
        script,
        "    \"\"\"Each pool's activations. `last` has those of the pattern before, within a sequence.\"\"\""
    );
    line!(script, "    a = {{{}: np.ones(1)}}", literal(BIAS));
    for pool in &network.pools {
        let name = literal(&pool.name);
        let value = match (&pool.copies, pool.role) {
            (Some(copied), _) => {
                let [mu, clearval] = [pool.mu, pool.clearval].map(|value| number(value.unwrap_or(0.0)));
                format!(
                    "{mu} * last[{name}] + last[{}] if last else np.full({}, {clearval})",
                    literal(copied),
                    pool.units
                )
            }
            (_, Role::Input) => format!("x[{}]", columns(network, pool)),
            _ => {
                let incoming = blocks.iter().filter(|block| block.to == pool.name);
                let terms: Vec<String> = incoming
                    .map(|block| format!("w[{}] @ a[{}]", key(block), literal(&block.from)))
                    .collect();
                let net =
                    if terms.is_empty() { format!("np.zeros({})", pool.units) } else { terms.join(" + ") };
                format!("{}({net})", function(pool.activation()).0)
            }
        };
        line!(script, "    a[{name}] = {value}");
    }
    line!(
        script,
        "    return a\n\n\ndef compute_error(a, t):\n    \"\"\"Each pool's deltas, and the pattern's pss.\"\"\""
    );
    line!(script, "    delta, pss = {{}}, 0.0");
    for pool in computed().rev() {
        let name = literal(&pool.name);
        let outgoing = blocks.iter().filter(|block| block.from == pool.name);
        let back: Vec<String> =
            outgoing.map(|block| format!("delta[{}] @ w[{}]", literal(&block.to), key(block))).collect();
        let (act, back) = (format!("a[{name}]"), back.join(" + "));
        let slope = function(pool.activation()).2.replace('@', &act);
        let target = format!("t[{}]", columns(network, pool));
        if pool.role == Role::Output {
            line!(script, "    miss = np.nan_to_num({target} - {act})\n    pss += miss @ miss");
        }
        let delta = match (pool.role, options.error, back.is_empty()) {
            (Role::Hidden, _, true) => format!("np.zeros({})", pool.units),
            (Role::Hidden, ..) if options.flatspot == 0.0 => format!("{slope} * ({back})"),
            (Role::Hidden, ..) => format!("({slope} + {}) * ({back})", number(options.flatspot)),
            _ if pool.activation() == Activation::Softmax => {
                format!("np.nan_to_num({target} - {act} * {target}.sum())")
            }
            (_, Measure::Sse, true) => format!("{slope} * miss"),
            (_, Measure::Sse, false) => format!("{slope} * (miss + {back})"),
            (_, Measure::Cee, true) => "miss".into(),
            (_, Measure::Cee, false) => format!("miss + {slope} * ({back})"),
        };
        line!(script, "    delta[{name}] = {delta}");
    }
    line!(script, "    return delta, pss");
}

fn write_training(script: &mut String, project: &Project, epoch: u64) {
    let sequential = project.network.units_of(Role::Context) > 0;
    line!(script, "\nprint(ascii(title))\nwed = {{key: np.zeros_like(w[key]) for key in w}}");
    let order = match (project.options.order, sequential) {
        (Order::Sequential, _) => "range(len(inputs))",
        (Order::Permuted, false) => "rng.permutation(len(inputs))",
        (Order::Permuted, true) => {
            line!(script, "sequences = np.split(np.arange(len(inputs)), starts[1:])");
            "np.concatenate([sequences[s] for s in rng.permutation(len(sequences))])"
        }
    };
    if project.options.order == Order::Permuted {
        line!(script, "rng = np.random.default_rng({})  # its shuffles are not the lab's", project.seed);
    }
    let first = epoch + 1;
    let last = if sequential { "None if p in starts else a" } else { "None" };
    line!(
        script,
        "for epoch in range({first}, {first} + nepochs):
    tss = 0.0
    for count, p in enumerate({order}, 1):
        a = compute_output(inputs[p], {last})
        delta, pss = compute_error(a, targets[p])
        tss += pss
        for sender, receiver in w:
            wed[sender, receiver] += np.outer(delta[receiver], a[sender])
        if count % batch == 0 or count == len(inputs):
            change_weights(wed)
    print(\"epoch\", epoch, \"tss\", tss)
    if tss < ecrit:
        break"
    );
}
