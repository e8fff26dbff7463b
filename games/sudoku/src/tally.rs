//! What a setter is told of a draft: its number of solutions, and the candidates that are in any.

use crate::solver::{self, counting};
use crate::{Board, Digits};
use parlor_core::coach::{Outlook, Verdict};
use parlor_core::solver::Within;
use parlor_core::{Control, Unsolved, text};
use serde_json::json;
use std::time::Duration;

const LIMIT: u64 = 10_000;
/// For the count, and again for the candidates. The next change to the draft ends both.
const PATIENCE: Duration = Duration::from_secs(3);

pub(crate) fn outlook(board: &Board, control: &mut dyn Control) -> Result<Outlook, Unsolved> {
    let (layout, options) = (board.layout(), solver::narrowed(board.digits(), board.allowed()));
    let count = counting::count(layout, &options, LIMIT, &mut Within::new(control, PATIENCE));
    let candidates = counting::true_candidates(layout, &options, &mut Within::new(control, PATIENCE)).ok();
    control.check()?;
    let mut outlook = match (count.found, count.is_complete) {
        (0, true) => Outlook::proved(Verdict::Lost, "This grid has no solution."),
        (1, true) => Outlook::proved(Verdict::Winnable, "This grid has exactly one solution."),
        (0, false) => Outlook::estimate(Verdict::Unknown, "A short search found no solution, but there may be one."),
        (found, true) => {
            Outlook::proved(Verdict::Winnable, format!("This grid has {}.", text::count(found, "solution")))
        }
        (found, _) => {
            Outlook::proved(Verdict::Winnable, format!("This grid has at least {}.", text::count(found, "solution")))
        }
    };
    let candidates =
        candidates.map(|cells| Vec::from_iter(cells.into_iter().map(|digits| Vec::from_iter(digits.iter()))));
    outlook.detail = json!({ "solutions": count.to_string(), "candidates": candidates });
    Ok(outlook)
}

pub(crate) fn solutions(outlook: Option<&Outlook>) -> &str {
    outlook.and_then(|outlook| outlook.detail["solutions"].as_str()).unwrap_or("…")
}

pub(crate) fn true_candidates(outlook: &Outlook, cell: usize) -> Digits {
    let digits = outlook.detail["candidates"][cell].as_array().into_iter().flatten();
    digits.filter_map(|digit| u8::try_from(digit.as_u64()?).ok()).collect()
}
