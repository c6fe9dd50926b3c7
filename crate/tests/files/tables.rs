use super::*;

const HEADER: &str = "name,length,depth,mass,fresh,kind\n";
const ROWS: &str = "a,5.1,-3.5,1250.5,TRUE,rose\nb,4.9,3,980,FALSE,tulip\nc,6.25,0.125,12000,TRUE,iris\n\
    d,7,-0.5,1100,FALSE,rose\n";

fn clean() -> String {
    format!("{HEADER}{ROWS}")
}

#[test]
fn a_table_gives_names_inputs_and_one_hot_targets() {
    let project = read("Flowers.CSV", clean()).unwrap();
    let first = json!({ "name": "a", "input": [5.1, -3.5, 1250.5, 1.0], "target": [0.0, 1.0, 0.0] });
    assert_eq!(json!(project.patterns[0]), first);
    assert_eq!((project.title.as_str(), project.patterns.len()), ("Flowers", 4));
    assert_eq!(project.network.pools[0].labels, ["length", "depth", "mass", "fresh"]);
    assert_eq!(project.network.pools[2].labels, ["iris", "rose", "tulip"]);
    assert!(project.network.pools[0].scale);
}

#[test]
fn the_same_table_saved_in_other_ways_gives_the_same_patterns() {
    let clean = clean();
    let each_line =
        |change: &dyn Fn(&str) -> String| clean.lines().map(|line| change(line) + "\n").collect::<String>();
    let semicolons = clean.replace(',', ";").replace('.', ",");
    let texts = [
        ROWS.to_string(),
        format!("My flowers\n\n{clean}"),
        format!("My flowers\n\n{ROWS}"),
        format!("Flowers, measured in May,,,,\nExported,2024\n,,,,,\n{clean}"),
        format!("Flowers, in May\n{semicolons}"),
        format!("{HEADER},cm,cm,g,,\n{ROWS}"),
        format!("{clean}Total,23.25,-0.875,15330.5,,\n"),
        format!("sep=;\n{semicolons}"),
        format!("```csv\n{clean}```\n"),
        format!("\u{FEFF}{clean},,,,,\n \n"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n"),
        clean.replace(',', "\t"),
        clean.replace(',', "  "),
        clean.replace(',', ", "),
        clean.replace('-', "−"),
        clean.replace("TRUE", "true").replace("980", "9.8E+02"),
        clean.replace("1250.5", "\"1,250.5\"").replace("12000", "\"12,000\""),
        semicolons.replace("1250,5", "1.250,5").replace("12000", "12\u{A0}000"),
        each_line(&|line| format!("{line},")),
        each_line(&|line| format!(",{line}")),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\", \""))),
        semicolons,
    ];
    let wide = |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{clean}").encode_utf16().flat_map(unit).collect();
    let expected = read("a.csv", &clean).unwrap().patterns;
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)])
    {
        let found = read("a.csv", &bytes).map(|project| project.patterns);
        assert_eq!(found.as_ref(), Ok(&expected), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_cell_is_refused_with_its_row_column_and_cause() {
    for (cell, cause) in [
        ("", "this input is missing"),
        ("?", "this input is missing"),
        ("n/a", "\"n/a\" is not a number"),
        ("NaN", "\"NaN\" is not a number"),
        ("inf", "\"inf\" is not a number"),
        ("#DIV/0!", "\"#DIV/0!\" is not a number"),
        ("(4.9)", "\"(4.9)\" is not a number"),
        ("\"4,9\"", "\"4,9\" is not a number"),
        ("1e31", "\"1e31\" is beyond the limit"),
    ] {
        let text = clean().replace("\nb,4.9", &format!("\n\nb,{cell}"));
        refused(read("a.csv", text), &format!("a.csv, row 4, column 2 (\"length\"): {cause}"));
    }
    refused(read("a.csv", ROWS.replace("5.1", "about 5")), "row 1, column 2");
    refused(read("a.csv", "a,?,x\nb,2,y\nc,3,x\n"), "row 1, column 2");
    refused(read("a.csv", "name,x,kind\na,,u\nb,2,v\nc,3,u\n"), "row 2, column 2");
    refused(read("a.csv", "x,y\n12%,0\n15%,1\n"), "row 2, column 1");
    refused(read("a.txt", "0 0 0\n1 1\n"), "line 2: expected 3 values, found 2");
    refused(read("a.csv", "0,0\n0,1,1\n1,1,0\n"), "line 1: expected 3 values, found 2");
    refused(read("a.csv", clean().replace("4.9", "4,9")), "line 3: expected 6 values, found 7");
    refused(read("a.csv", "x,y\n1,5,0\n2,5,1\n"), "the header names 2 columns, but the rows have 3");
    refused(read("a.csv", clean().replace("tulip", "\"tulip")), "line 3: a quote opens here");
    refused(read("a.csv", b"x,kind\n1,a\n2,caf\xE9\n"), "line 3: this is not UTF-8");
    refused(read("a.csv", "x,y,kind\n1,0,\n3,1,\n"), "\"kind\" has no values");
    refused(read("a.csv", HEADER), "no rows of patterns");
    refused(read("a.csv", " \n"), "it is empty");
}

#[test]
fn what_could_be_read_two_ways_is_asked() {
    let first_input =
        |text: &str, choices: Value| read_with(&[("a.csv", text)], choices).unwrap().patterns[0].input[0];
    let thousands = "x;y\n1,250;0\n2,500;1\n";
    assert_eq!(question(&[("a.csv", thousands)]), "decimal");
    assert_eq!(first_input(thousands, json!({ "decimal": "comma" })), 1.25);
    assert_eq!(first_input(thousands, json!({ "decimal": "point" })), 1250.0);

    let numbered = "0,1,2\n0.5,0.25,1\n0.1,0.2,0\n";
    assert_eq!(question(&[("a.csv", numbered)]), "firstRow");
    assert_eq!(first_input(numbered, json!({ "firstRow": "header" })), 0.5);
    assert_eq!(first_input(numbered, json!({ "firstRow": "pattern" })), 0.0);

    assert_eq!(question(&[("a.csv", "name,10,20,class\na,1,5,u\nb,2,7,v\n")]), "firstRow");

    let misspelt = clean().replacen("rose", "Rose.", 1);
    assert_eq!(question(&[("a.csv", &misspelt)]), "spellings");
    for (answer, classes) in [("merge", 3), ("keep", 4)] {
        let project = read_with(&[("a.csv", &misspelt)], json!({ "spellings": answer })).unwrap();
        assert_eq!(project.network.widths().1, classes);
    }
    assert_eq!(question(&[("a.csv", ROWS), ("b.csv", ROWS)]), "patterns");
}

#[test]
fn the_caller_picks_the_targets() {
    let targets =
        |choices: Value| json!(read_with(&[("a.csv", clean())], choices).unwrap().patterns[0].target);
    assert_eq!(targets(json!({ "targets": ["mass", 2] })), json!([5.1, 1250.5]));
    assert_eq!(targets(json!({ "columns": [null, null, null, null, "classes", "skip"] })), json!([0.0, 1.0]));
    refused(read_with(&[("a.csv", clean())], json!({ "targets": ["petal"] })), "has no column \"petal\"");
    refused(
        read_with(&[("a.csv", clean())], json!({ "inputs": 2, "outputs": 3 })),
        "expected 2 inputs, found 4",
    );
}

#[test]
fn headed_columns_may_stand_in_any_order() {
    let project = read("a.csv", "target,sky,x,name\n1,sun,5,a\n0,rain,7,b\n").unwrap();
    assert_eq!(json!(project.patterns[0]), json!({ "name": "a", "input": [0.0, 1.0, 5.0], "target": [1.0] }));
    let weights = [("a.csv", "Weight;note;to;from;receiver;sender\n2,5;mine;output;bias;0;0\n")];
    let project = read_into(Some(&preset("xor")), &weights, json!({})).0.unwrap();
    assert_eq!(Lab::new(project).unwrap().weights()[2].weights, [[2.5]]);
}

#[test]
fn both_stanford_layouts_are_read() {
    let expected = json!([
        { "name": "p01", "input": [0.0, 1.0], "target": [1.0, 0.0] },
        { "name": "p11", "input": [1.0, 1.0], "target": [0.0, 1.0] },
    ]);
    let flat = read_with(&[("a.txt", "p01,   0,1,   1,0\np11,   1,1,   0,1\n")], json!({ "inputs": 2 }));
    let grouped = read("a.txt", "name,   input,   output,\np01,    0 1,     1 0,\np11,    1 1,     0 1,\n");
    assert_eq!(json!(flat.unwrap().patterns), expected);
    assert_eq!(json!(grouped.unwrap().patterns), expected);
}

#[test]
fn words_can_be_inputs_and_a_missing_target_is_dont_care() {
    let project =
        read("a.csv", "sky,wind,play\nsun,weak,yes\nrain,strong,no\nsun,strong,?\nrain,weak,yes\n").unwrap();
    assert_eq!(project.network.pools[0].labels, ["sky rain", "sky sun", "wind strong", "wind weak"]);
    assert_eq!(project.patterns[2].input, [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(project.patterns[2].target, [None, None]);
}

#[test]
fn holding_out_takes_the_same_share_of_each_class() {
    let text: String = (0..150).map(|row| format!("{},{}\n", row * row, ["a", "b", "c"][row / 50])).collect();
    let project = read_with(&[("a.csv", &text)], json!({ "holdOut": 0.2 })).unwrap();
    assert_eq!(project.patterns.len(), 120);
    for class in 0..3 {
        assert_eq!(project.test_patterns.iter().filter(|p| p.target[class] == Some(1.0)).count(), 10);
    }
    let pair = read_with(&[("train.csv", &text), ("test.csv", &text)], json!({})).unwrap();
    assert_eq!((pair.patterns.len(), pair.test_patterns.len()), (150, 150));
}

#[test]
fn scaling_leaves_the_patterns_alone_and_a_constant_column_finite() {
    let project = read("a.csv", "x,same,flag,y\n100,0.1,0,0\n300,0.1,1,1\n").unwrap();
    assert_eq!(project.patterns[0].input, [100.0, 0.1, 0.0]);
    let lab = Lab::new(project).unwrap();
    assert_eq!(lab.trial(bp::engine::PatternSet::Train, 1).unwrap().pools["input"].act, [1.0, 0.0, 1.0]);
    assert!(!read("xor.csv", "0,0,0\n0,1,1\n1,0,1\n1,1,0\n").unwrap().network.pools[0].scale);
}

#[test]
fn tables_past_a_limit_are_refused() {
    refused(read("a.csv", ",".repeat(20_000_001)), "over the limit of 20,000,000");
    let classes: String = (0..11_000).map(|row| format!("{},c{}\n", row * 2, row % 1000)).collect();
    refused(read("a.csv", classes), "over the limit of 10,000,000");
}
