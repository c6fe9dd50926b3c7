//! Solutions by name.

use bp::analysis::experiment::logic::{Expr, Literal, Table, holds, simplest, table_of};
use bp::analysis::experiment::solution::Reading;
use bp::project::Matrix;
use bp::{Lab, preset};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn input_tables(inputs: usize) -> Vec<Table> {
    (0..inputs).map(|input| table_of(1 << inputs, &|row| row >> (inputs - 1 - input) & 1 == 1)).collect()
}

fn expression(inputs: usize, on: Table, off: Table) -> Expr {
    let tables = input_tables(inputs);
    let plain = (0..inputs).map(|input| Literal { expr: Expr::Input(input), table: tables[input] });
    let negated =
        (0..inputs).map(|input| Literal { expr: Expr::Input(input).negated(), table: !tables[input] });
    simplest(on, off, &plain.chain(negated).collect::<Vec<_>>()).unwrap()
}

/// The name of the function whose values for 00…0 to 11…1 are these digits.
fn name(digits: &str) -> String {
    let rows = |digit: u8| table_of(digits.len(), &|row| digits.as_bytes()[row] == digit);
    expression(digits.len().ilog2() as usize, rows(b'1'), rows(b'0'))
        .written(&["A", "B", "C"].map(String::from))
}

/// XOR's network with a row of (bias, first, second) for each hidden unit, and one for the output.
fn wired(hidden: [[f64; 3]; 2], output: [f64; 3]) -> Lab {
    let matrix = |from: &str, to: &str, weights| Matrix { from: from.into(), to: to.into(), weights };
    let mut lab = Lab::new(preset("xor").unwrap()).unwrap();
    let start = vec![
        matrix("bias", "hidden", hidden.map(|unit| unit[..1].to_vec()).into()),
        matrix("input", "hidden", hidden.map(|unit| unit[1..].to_vec()).into()),
        matrix("bias", "output", vec![output[..1].to_vec()]),
        matrix("hidden", "output", vec![output[1..].to_vec()]),
    ];
    lab.restart(1, start).unwrap();
    lab
}

fn trained(name: &str) -> Lab {
    let mut lab = Lab::new(preset(name).unwrap()).unwrap();
    lab.train(5000).unwrap();
    lab
}

#[test]
fn the_exercise_s_own_run_has_the_handbook_s_name() {
    let solution = trained("xor").solution().unwrap();
    assert_eq!(solution.logic.as_deref(), Some("[A OR B] AND NOT [A AND B]"));
    let hidden: Vec<_> = solution.hidden.iter().map(|unit| unit.logic.as_deref()).collect();
    assert_eq!(hidden, [Some("A OR B"), Some("A AND B")]);
    assert!(solution.unlearned.is_empty());
}

#[test]
fn untrained_units_are_too_graded_to_name() {
    let solution = Lab::new(preset("xor").unwrap()).unwrap().solution().unwrap();
    assert!(solution.hidden.iter().all(|unit| unit.reading == Reading::Graded && unit.logic.is_none()));
    assert_eq!((solution.logic, solution.unlearned), (None, vec![0, 1, 2, 3]));
}

#[test]
fn the_order_of_hidden_units_does_not_change_the_name() {
    let (a_only, b_only) = ([-5.0, 10.0, -10.0], [-5.0, -10.0, 10.0]);
    for hidden in [[a_only, b_only], [b_only, a_only]] {
        let logic = wired(hidden, [-5.0, 10.0, 12.0]).solution().unwrap().logic;
        assert_eq!(logic.as_deref(), Some("[A AND NOT B] OR [B AND NOT A]"));
    }
}

#[test]
fn a_crisp_output_that_rests_on_a_graded_unit_is_not_named() {
    let solution = wired([[-5.0, 10.0, 10.0], [-1.0, 1.0, 1.0]], [5.0, 20.0, -40.0]).solution().unwrap();
    assert_eq!(
        (solution.hidden[1].reading, solution.outputs[0].reading),
        (Reading::Graded, Reading::Unexplained)
    );
    assert!(solution.logic.is_none() && solution.unlearned.is_empty());
}

#[test]
fn a_unit_that_varies_below_the_cut_is_not_called_always_off() {
    let solution = wired([[-9.0, 0.0, 0.0], [-9.0, 4.2, 4.2]], [0.0; 3]).solution().unwrap();
    assert_eq!(solution.hidden[0].logic.as_deref(), Some("FALSE"));
    assert_eq!(solution.hidden[1].reading, Reading::Graded);
}

#[test]
fn other_shapes_of_network_are_named_too() {
    assert_eq!(trained("perceptron-and").solution().unwrap().logic.as_deref(), Some("A AND B"));
    let direct = trained("xor-direct").solution().unwrap();
    let unit = format!("[{}]", direct.hidden[0].logic.as_ref().unwrap());
    assert!(direct.logic.unwrap().contains(&unit));
    let encoder = trained("encoder-424").solution().unwrap();
    assert_eq!((encoder.logic, encoder.outputs.len()), (None, 4));
}

#[test]
fn only_small_binary_problems_have_a_solution() {
    for name in ["circle", "jordan", "semantic"] {
        assert_eq!(Lab::new(preset(name).unwrap()).unwrap().solution(), None);
    }
}

#[test]
fn functions_are_written_as_people_say_them() {
    for (digits, written) in [
        ("0000", "FALSE"),
        ("1111", "TRUE"),
        ("1100", "NOT A"),
        ("0100", "B AND NOT A"),
        ("1110", "NOT (A AND B)"),
        ("1000", "NOT (A OR B)"),
        ("0110", "(A AND NOT B) OR (B AND NOT A)"),
        ("00000111", "A AND (B OR C)"),
        ("00010111", "AT LEAST 2 OF (A, B, C)"),
        ("11101000", "AT MOST 1 OF (A, B, C)"),
        ("0-11", "A"),
    ] {
        assert_eq!(name(digits), written);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn an_expression_has_the_truth_table_that_it_was_made_from(values: u32, cared: u32) {
        let (on, off) = (Table::from(values & cared), Table::from(!values & cared));
        let table = expression(5, on, off).table(&input_tables(5), 32);
        prop_assert!((0..32).all(|row| !holds(on | off, row) || holds(table, row) == holds(on, row)));
    }
}
