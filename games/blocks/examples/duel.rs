//! Plays two Tetris Bot Protocol bots against each other: `duel ROUNDS MILLISECONDS BOT BOT`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    parlor_blocks::duel(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
}
