//! `parlor sudoku rate` and `parlor sudoku explain`.

use super::reading::Arguments;
use crate::output::Outcome;
use parlor_sudoku::{Board, Cell, Explanation, Level, Rating, Step};
use serde_json::{Value, json};

fn hardest(explanation: &Explanation) -> (Rating, &str) {
    explanation.hardest().map_or((Rating::default(), "Nothing"), |step| (step.rating(), step.technique()))
}

fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn summary(line: u64, explanation: &Explanation) -> Value {
    let (rating, technique) = hardest(explanation);
    let level = Level::of(rating).name();
    json!({ "line": line, "result": "solved", "rating": number(rating), "level": level, "technique": technique })
}

pub fn rate(arguments: &Arguments) -> Outcome {
    arguments.each(&Board::explain, "\n", &|line, _, explanation| match hardest(explanation) {
        _ if arguments.batch.json => summary(line, explanation).to_string(),
        (rating, technique) => format!("{rating}\t{technique}"),
    })
}

pub fn explain(arguments: &Arguments) -> Outcome {
    arguments.each(&Board::explain, if arguments.batch.json { "\n" } else { "\n\n" }, &|line, board, explanation| {
        if arguments.batch.json {
            let mut object = summary(line, explanation);
            object["steps"] = explanation.steps().iter().map(|step| step_json(board, step)).collect();
            return object.to_string();
        }
        let (rating, technique) = hardest(explanation);
        let mut text = format!("{board}\nRated {rating}, {}. Hardest: {technique}.", Level::of(rating).name());
        for (number, step) in (1..).zip(explanation.steps()) {
            text += &format!("\n{number:3}. {} ({}). {}", step.technique(), step.rating(), step.text());
        }
        board.in_own_digits(&text)
    })
}

fn step_json(board: &Board, step: &Step) -> Value {
    let triple = |(cell, digit): (Cell, u8)| json!([cell.row + 1, cell.column + 1, digit]);
    json!({
        "technique": step.technique(),
        "rating": number(step.rating()),
        "text": board.in_own_digits(step.text()),
        "place": step.placement(board.layout()).into_iter().map(triple).collect::<Value>(),
        "eliminate": step.eliminations(board.layout()).into_iter().map(triple).collect::<Value>(),
    })
}
