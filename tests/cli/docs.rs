//! The generated pages and the examples are as the program is.

use crate::support::{Home, PARLOR};
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_reference_is_current() {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/reference.md")).unwrap().replace("\r\n", "\n");
    let current = Home::new().run("describe --markdown", "").out;
    assert!(page == current, "run `cargo run -- describe --markdown > docs/reference.md`");
}

#[test]
fn the_guide_quotes_reversi_as_it_is() {
    let read = |path: &str| std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    let sources = ["rules", "component", "main"].map(|name| read(&format!("examples/reversi/src/{name}.rs"))).concat();
    let guide = read("docs/writing-a-component.md");
    let blocks: Vec<_> = guide.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let mut lines = blocks.iter().flat_map(|block| block.lines()).map(str::trim).filter(|line| *line != "// …");
    assert!(blocks.len() > 2);
    assert_eq!(lines.find(|line| !sources.contains(line)), None);
}

#[test]
fn the_manual_and_the_completions_know_each_games_options() {
    let home = Home::new();
    assert!(home.run("completions bash", "").out.contains("--disks"));
    assert_eq!(home.run("manual man", "").code, 0);
    assert!(std::fs::read_to_string(home.path("man/parlor-play-hanoi.1")).unwrap().contains("disks"));
    assert!(std::fs::read_to_string(home.path("man/parlor.1")).unwrap().contains("parlor\\-sudoku"));
}

#[test]
#[ignore = "needs Python 3.9, which .ci/run provides"]
fn the_python_example_wins_over_the_protocol() {
    let script = Path::new(ROOT).join("examples/embedding/play_over_rpc.py");
    let output = Command::new("python3").arg(script).arg(PARLOR).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && said.starts_with("Refused: "), "{said}");
    assert!(said.trim_end().ends_with("won - The tower is on peg B after 7 moves."), "{said}");
}
