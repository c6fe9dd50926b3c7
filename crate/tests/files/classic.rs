use bp::project::Batch;

use super::*;

fn net(definitions: (usize, usize, usize), sections: &str) -> String {
    let (units, inputs, outputs) = definitions;
    format!("definitions:\nnunits {units}\nninputs {inputs}\nnoutputs {outputs}\nend\n{sections}")
}

#[test]
fn the_four_files_of_xor_stop_at_epoch_289() {
    let files = ["xor.wts", "xor.str", "xor.pat", "xor.net"].map(fixture);
    let (project, reading) = read_into(None, &files, json!({}));
    assert_eq!(Lab::new(project.unwrap()).unwrap().train(1000).unwrap().progress.epoch, 289);
    assert!(reading.notes.contains(&"Skipped in xor.str: \"set dlevel 2\", \"tall\".".to_string()));
}

#[test]
fn letters_become_starting_values_signs_links_and_frozen_weights() {
    let sections = "constraints:\na ra li\nh 0.5\ns pos\nend\nnetwork:\n% 3 3 0 3\nar.\npas\nnzH\n%r 6 1 3 3\nend\n\
        biases:\n% 3 2\naR\nend\n";
    let project = read("A.NET", net((7, 3, 1), sections)).unwrap();
    let expected = json!([
        { "from": "bias", "to": "hidden", "weights": [[null], [null], [0.0]], "frozen": [[null], [true], [true]],
          "link": [["a"], [null], [null]] },
        { "from": "input", "to": "hidden",
          "weights": [[null, null, 0.0], [null, null, 0.0], [null, 0.0, 0.5]],
          "sign": [[null, null, null], ["positive", null, null], ["negative", null, null]],
          "frozen": [[null, null, true], [null, null, null], [null, null, true]],
          "link": [["a", null, null], [null, "a", null], [null, null, null]] },
        { "from": "hidden", "to": "output" },
    ]);
    assert_eq!(json!(project.network.projections), expected);
    assert_eq!(project.options.batch, Batch::Patterns(1));
}

#[test]
fn a_full_matrix_takes_a_weight_for_every_cell() {
    let full = net((4, 2, 1), "network:\n....\n....\nrr..\nr.r.\nend\nbiases:\n..r.\nend\n");
    let weights = "0 0 0 0  0 0 0 0  1 2 0 0  3 0 4 0  0 0 5 6";
    let project = read_with(&[("a.net", &*full), ("a.wts", weights)], json!({})).unwrap();
    let lab = Lab::new(project).unwrap();
    assert_eq!(lab.run().weights(), [5.0, 1.0, 2.0, 6.0, 3.0, 0.0, 4.0]);
    assert_eq!(lab.table().frozen, [false, false, false, true, false, true, false]);
    refused(
        read_with(&[("a.net", &*full), ("a.wts", "1 2 3")], json!({})),
        "expected 16 weights and 4 biases, found 3",
    );
}

#[test]
fn units_are_pooled_by_role_and_depth_and_a_later_block_wins() {
    let deep = net((7, 2, 1), "network:\n%r 2 4 0 2\n%r 4 2 2 2\n%r 6 1 0 6\nend\n");
    let project = read("a.net", deep).unwrap();
    assert_eq!(pools(&project), "input 2, hidden 2, hidden2 2, output 1");
    assert!(project.network.projection("input", "hidden2").is_none());
}

#[test]
fn a_faulty_net_is_refused_at_its_line() {
    for (sections, wanted) in [
        ("network:\n%r 2 2 0 3\nend", "line 7: unit 2 receives from unit 2"),
        ("network:\n%r 1 1 0 1\nend", "an input unit receives nothing"),
        ("network:\n%r 2 9 0 2\nend", "line 7: this block reaches unit 10"),
        ("network:\n% 2 2 0 2\nrr\nr\nend", "line 9: expected 2 letters or dots, found \"r\""),
        ("network:\n%r 2 2 0 2\nbiases:", "needs an \"end\""),
        ("constraints:\na sticky\nend", "line 7: expected a number, random"),
        ("", "no network: section"),
    ] {
        refused(read("a.net", net((5, 2, 1), sections)), wanted);
    }
    refused(read("a.net", net((3_000_000, 2, 1), "")), "over the limit of 2,000,000");
    refused(
        read("a.net", net((2_000_000, 1_000_000, 1), "network:\n%r 1000000 1000000 0 1000000\nend")),
        "limit",
    );
}

#[test]
fn negative_inputs_beside_a_net_become_a_context_pool() {
    let (net, pat) = (fixture("counter.net"), fixture("counter.pat"));
    let project = read_with(&[net.clone(), pat.clone()], json!({})).unwrap();
    let context = json!({ "name": "context", "role": "context", "units": 2, "copies": "output", "mu": 0.5 });
    assert_eq!(json!(project.network.pools[1]), context);
    let starts: Vec<bool> = project.patterns.iter().map(|pattern| pattern.start).collect();
    assert_eq!(starts, [true, false, false, true, false, false]);
    assert_eq!(json!(project.patterns[5]), json!({ "name": "down3", "input": [0.0], "target": [1.0, null] }));

    let script = ("a.str", "se pa mu .25".to_string());
    assert_eq!(
        read_with(&[net.clone(), pat.clone(), script], json!({})).unwrap().network.pools[1].mu,
        Some(0.25)
    );
    let alone = read_with(std::slice::from_ref(&pat), json!({ "inputs": 3, "outputs": 2 })).unwrap();
    assert_eq!(
        json!(alone.patterns[5]),
        json!({ "name": "down3", "input": [0.0, -6.0, -7.0], "target": [1.0, -1.0] })
    );

    for odd in [pat.1.replacen("-6 -7", "-6 0", 1), pat.1.replace("-6 -7", "-1 -1"), pat.1.replace("-7", "0")]
    {
        let files = [(net.0, &*net.1), (pat.0, &*odd)];
        assert_eq!(question(&files), "negatives");
        assert_eq!(
            pools(&read_with(&files, json!({ "negatives": "numbers" })).unwrap()),
            "input 3, hidden 3, output 2"
        );
    }
}

#[test]
fn a_pat_file_is_tokens_in_any_layout() {
    let counts = || json!({ "inputs": 2, "outputs": 1 });
    let project = read_with(&[("a.pat", "7 + -\n. 8\n.5 1e-1 1")], counts()).unwrap();
    let expected = json!([
        { "name": "7", "input": [1.0, -1.0], "target": [0.0] },
        { "name": "8", "input": [0.5, 0.1], "target": [1.0] },
    ]);
    assert_eq!(json!(project.patterns), expected);
    assert_eq!(question(&[("a.pat", "a 0 0 0")]), "inputs");
    for (text, wanted) in [
        ("a 0 0 0\nb 1 1\nc 1 0 1", "line 2: expected 3 values, found 2"),
        ("a 0 0 0\nb 1 1", "line 2: expected 3 values, found 2"),
        ("0 0 0\n1 1", "line 2: expected 3 values, found 2"),
        ("a 0 0 0 1 1 1 1\nb 1 1 0", "line 1: expected 3 values, found 7"),
        ("0 0 0\n0 1 1\n1 0 1\n1 1 0", "no name"),
        ("a 0 0,5 1", "\"0,5\" is not a number"),
    ] {
        refused(read_with(&[("a.pat", text)], counts()), wanted);
    }
}

#[test]
fn scripts_take_prefixes_and_later_settings_win() {
    let (net, pat) = (fixture("xor.net").1, fixture("xor.pat").1);
    let with =
        |script: &str| read_with(&[("xor.net", &*net), ("xor.pat", &pat), ("a.str", script)], json!({}));
    let options =
        with("set param lrate 2\nse pa lr .25\nset mo lg ep\nset mode foll 1\nset ncyc 9").unwrap().options;
    assert_eq!(
        (options.lrate, options.batch, options.follow, options.ncycles),
        (0.25, Batch::Epoch, true, 9)
    );
    refused(with("set param m 1"), "could be momentum or mu");
    refused(with("\nset param lrate -1"), "a.str, line 2: lrate must be 0 or more");
    let two = [("xor.net", &*net), ("a.str", "set nepochs 1"), ("b.str", "set nepochs 2")];
    assert_eq!(question(&two), "script");
    assert_eq!(read_with(&two, json!({ "script": "b.str" })).unwrap().options.nepochs, 2);
    refused(read("xor.str", fixture("xor.str").1), "it needs a network; add xor.net");
}

#[test]
fn files_without_a_network_go_into_the_present_one() {
    let mut lab = preset("xor");
    let given = lab.weights();
    let scripted = read_into(Some(&preset("jordan")), &[("a.str", "set param mu .1")], json!({})).0.unwrap();
    assert_eq!(scripted.network.pools[1].mu, Some(0.1));
    lab.newstart(5).unwrap();
    let (project, reading) = read_into(Some(&lab), &[fixture("xor.wts")], json!({}));
    assert_eq!((Lab::new(project.unwrap()).unwrap().weights(), reading.keeps_network), (given, Some(true)));
    let project = read_into(Some(&lab), &[("and.pat", "a 1 1 1 b 0 1 0")], json!({})).0.unwrap();
    assert_eq!((project.patterns.len(), Lab::new(project).unwrap().weights()), (2, lab.weights()));
}

#[test]
fn screen_layouts_are_accepted_and_matlab_files_named() {
    let (_, reading) =
        read_into(None, &[fixture("xor.net"), ("xor.tem", "define: layout".into())], json!({}));
    assert!(reading.notes[0].contains("lays itself out"));
    for (name, content) in [("a.net", "net.type = 'bp';\n"), ("a.tem", "MATLAB 5.0 MAT-file"), ("a.wt", "1")]
    {
        refused(read(name, content), "MATLAB PDPTool file");
    }
}

#[test]
fn lens_examples_are_dense_or_sparse() {
    let expected = json!([
        { "name": "a bar", "input": [1.0, 1.0, 0.5, 0.0], "target": [1.0, null] },
        { "name": "corner", "input": [1.0, 0.0, 1.0, 1.0], "target": [0.0, 1.0] },
        { "name": "p2", "input": [0.0, 0.0, 0.0, 0.0], "target": [0.0, 0.0] },
    ]);
    assert_eq!(json!(read("a.ex", fixture("shapes.ex").1).unwrap().patterns), expected);
    let (sparse, reading) = read_into(None, &[("a.ex", ";;b:2;i:*;")], json!({}));
    assert_eq!(
        sparse.unwrap().patterns.iter().map(|p| p.input.iter().sum()).collect::<Vec<f64>>(),
        [0.0, 1.0, 3.0]
    );
    assert!(reading.notes.iter().any(|note| note.contains("highest input")));
    assert_eq!(
        read_with(&[("a.ex", "b: 2;")], json!({ "inputs": 8, "outputs": 4 })).unwrap().network.widths(),
        (8, 4)
    );
    for (text, wanted) in [
        ("proc: {x} I: 1 T: 1;", "proc: is not supported"),
        ("freq: 2 I: 1 T: 1;", "freq: is not supported"),
        ("defI: 0;\nI: 1 T: 1;", "defI: is not supported"),
        ("2 I: 1 T: 1 I: 0 T: 0;", "several events"),
        ("I: 1 T: 1 I: 0 T: 0;", "several events"),
        ("I: 1 0 T: 1;\nI: 1 T: 1;", "line 2: expected 2 inputs, found 1"),
        ("I: 1 T: 1", "needs a ;"),
        ("b: 99999999999;", "over the limit"),
        ("b: 1999999;;;", "over the limit"),
    ] {
        refused(read("a.ex", text), wanted);
    }
}

#[test]
fn a_saved_lab_imports_with_its_weights() {
    refused(read("a.json", "{\n\"title\": \"x\",\n}"), "a.json, line 3: ");
    let mut lab = preset("xor");
    lab.train(50).unwrap();
    for text in [lab.save(), json!({ "kind": "bp-lab work", "lab": lab.save() }).to_string()] {
        assert_eq!(Lab::new(read("a.bp.json", text).unwrap()).unwrap().weights(), lab.weights());
    }
}
