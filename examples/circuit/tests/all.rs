//! The simulator as a library, and as a program.

use circuit::{Properties, Simulator};
use parlor_core::{Component, Rules};
use serde_json::{Value, json};

const ADDER: &str = include_str!("../netlists/adder.bench");
const COUNTER: &str = include_str!("../netlists/counter.bench");

fn simulator(netlist: &str) -> Component<Simulator> {
    Component::new(Properties { netlist: netlist.into() }, 0).unwrap()
}

fn call(simulator: &mut Component<Simulator>, method: &str, params: Value) -> Result<Value, String> {
    simulator.call(method, params.as_object().unwrap().clone()).map_err(|refusal| refusal.to_string())
}

#[test]
fn the_adder_adds_every_pair() {
    let mut adder = simulator(ADDER);
    for (a, b, carry) in (0..512).map(|all| (all >> 5, all >> 1 & 15, all & 1)) {
        let sum = call(&mut adder, "evaluate", json!({ "inputs": format!("{a:04b} {b:04b} {carry}") }));
        assert_eq!(sum, Ok(format!("{:05b}", a + b + carry).into()));
    }
    assert_eq!((adder.properties().netlist.as_str(), adder.session().played().len()), (ADDER, 0));
}

#[test]
fn the_counter_counts_wraps_holds_and_clears() {
    let mut counter = simulator(COUNTER);
    let counted: Vec<_> = (0..10).map(|count| format!("{:03b}", count % 8)).collect();
    assert_eq!(call(&mut counter, "run", json!({ "vectors": vec!["10"; 10] })), Ok(counted.into()));
    let outputs = call(&mut counter, "run", json!({ "vectors": ["00", "11", "00"] }));
    assert_eq!(outputs, Ok(json!(["010", "010", "000"])));
    assert_eq!(counter.properties().netlist, COUNTER);
}

#[test]
fn every_gate_has_its_truth_table() {
    let tables =
        [("AND", "0001"), ("NAND", "1110"), ("OR", "0111"), ("nor", "1000"), ("XOR", "0110"), ("XNOR", "1001")];
    for (gate, table) in tables {
        let mut circuit = simulator(&format!("INPUT(a)\nINPUT(b)\nOUTPUT(z)\nz = BUFF(y)\ny = {gate}(a, b)"));
        let outputs = call(&mut circuit, "run", json!({ "vectors": ["00", "01", "10", "11"] }));
        assert_eq!(outputs, Ok(table.chars().map(String::from).collect()), "{gate}");
    }
}

#[test]
fn cycles_are_undone_and_saved() {
    let mut counter = simulator(COUNTER);
    call(&mut counter, "run", json!({ "vectors": ["10", "10", "10"] })).unwrap();
    counter.undo().unwrap();
    let mut copy = Component::<Simulator>::load(&counter.save(), 0).unwrap();
    assert_eq!(copy.rules().position(), "010");
    copy.redo().unwrap();
    assert_eq!(copy.rules().position(), "011");
}

#[test]
fn the_netlist_is_replaced_whole_and_a_refusal_changes_nothing() {
    let mut circuit = simulator(COUNTER);
    circuit.play_text("10").unwrap();
    let before = circuit.save();
    for (netlist, cause) in [
        ("INPUT(a)\nOUTPUT(z)\nz = AND(a, ghost)", "line 3: the signal \"ghost\" is not defined"),
        ("OUTPUT(ghost)", "line 1: the signal \"ghost\" is not defined"),
        ("OUTPUT(z)\nz = NOT(p)\np = NOT(q)\nq = NOT(p)", "line 3: there is a combinational loop: p ← q ← p"),
        ("INPUT(a)\nOUTPUT(a)\na = NOT(a)", "line 3: the signal \"a\" is defined twice"),
        ("INPUT(a)\nOUTPUT(z)\nz = MUX(a)", "line 3: \"MUX\" is none of"),
        ("INPUT(a)\nOUTPUT(z)\nz = DFF(a, a)", "line 3: DFF takes one signal, not 2"),
        ("", "the netlist has no OUTPUT"),
    ] {
        let refusal = circuit.set_properties(Properties { netlist: netlist.into() }).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    let refusal = call(&mut circuit, "run", json!({ "vectors": ["10", "1"] })).unwrap_err();
    assert_eq!(refusal, "vector 2: The circuit has 2 inputs, and this vector has 1 bit.");
    assert_eq!(circuit.save(), before);
    circuit.set_properties(Properties { netlist: ADDER.into() }).unwrap();
    assert_eq!(call(&mut circuit, "evaluate", json!({ "inputs": "0011 0101 0" })), Ok("01000".into()));
}

#[test]
fn a_long_chain_and_a_circuit_without_inputs_run() {
    let chain: String = (0..100_001).map(|gate| format!("n{gate} = NOT(n{})\r\n", gate + 1)).collect();
    let mut ring = simulator(&format!("\u{feff}A ring\r\noutput( n0 )\r\n{chain}n100001 = DFF(n0) # the only state"));
    assert_eq!(call(&mut ring, "run", json!({ "vectors": ["-", "-", "-"] })), Ok(json!(["1", "0", "1"])));
}

#[cfg(feature = "program")]
#[test]
fn the_program_plays_keeps_and_speaks_the_protocol() {
    use std::process::Command;
    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| {
        let typed = home.path().join("typed");
        std::fs::write(&typed, input).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_circuit"));
        command.args(arguments.split(' ')).env("PARLOR_HOME", home.path()).stdin(std::fs::File::open(typed).unwrap());
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(run("play circuit --plain", "10\n10\n10\nundo\n").contains("10 gives 010."));
    assert!(run("play circuit --plain", "hint\n").contains("q2=0 q1=1 q0=0"));
    assert!(run("play circuit netlists/adder.bench --plain", "1111 0001 0\n").contains("gives 10000."));
    let requests = [
        json!({ "id": 1, "method": "create", "params": { "game": "circuit", "properties": { "netlist": ADDER } } }),
        json!({ "id": 2, "method": "call", "params": { "component": 1, "method": "evaluate", "params": { "inputs": "001000101" } } }),
    ];
    assert!(run("rpc", &format!("{}\n{}\n", requests[0], requests[1])).contains(r#""id":2,"result":"00101""#));
}
