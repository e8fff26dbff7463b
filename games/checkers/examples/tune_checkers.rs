//! Fits the evaluation's weights to the engine's own games, and prints them.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    parlor_checkers::tune(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
}
