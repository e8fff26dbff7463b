//! Tunes the bot's weights by its own play: `tune_blocks GENERATIONS WIDTH SEED`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    parlor_blocks::tune(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
}
