//! Pegs, moves and positions as text.

use crate::{Move, Peg, Setup, Towers};
use parlor_core::{Cause, Illegal, Invalid, Rules, text};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;
use std::{fmt, str::FromStr};

impl Peg {
    /// The peg's letter.
    pub fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }

    /// The peg with this letter, in either case, or this number from 1.
    pub(crate) fn named(name: char) -> Option<Self> {
        Self::ALL.get("ABCDabcd1234".find(name)? % 4).copied()
    }

    pub(crate) fn from_text(name: &str) -> Option<Self> {
        name.trim().parse().ok().and_then(Self::named)
    }

    pub(crate) fn from_json(name: &Value) -> Option<Self> {
        Self::from_text(&name.as_str().map_or_else(|| name.to_string(), String::from))
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

impl<'de> Deserialize<'de> for Peg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = Value::deserialize(deserializer)?;
        Self::from_json(&name).ok_or_else(|| D::Error::custom(format!("expected a peg, A to D or 1 to 4, not {name}")))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)?;
        if self.disks == 1 { Ok(()) } else { write!(f, " {}", self.disks) }
    }
}

/// Reads `A B`, `ab`, `1-2` or `a to b`, and `A B 3` for a stack.
impl FromStr for Move {
    type Err = Illegal;

    fn from_str(written: &str) -> Result<Self, Illegal> {
        let bare = written.to_ascii_lowercase().replace("to", " ");
        let mut rest = bare.chars();
        let mut peg = || rest.find(|c| !c.is_whitespace() && !"->,".contains(*c)).and_then(Peg::named);
        let pegs = peg().zip(peg());
        let disks = match rest.as_str().trim_end() {
            "" => Some(1),
            count => count.strip_prefix(' ').and_then(|count| count.trim().parse().ok()),
        };
        let mv = pegs.zip(disks).map(|((from, to), disks)| Self::stack(from, to, disks));
        mv.ok_or_else(|| {
            Cause::UNREADABLE_MOVE
                .illegal(format!("{} is not a move. Name two pegs, such as A B.", text::quote(written)))
        })
    }
}

/// A position as a file: each disk's peg, smallest first, and `4 pegs` where there are four.
pub(crate) fn write(towers: &Towers) -> String {
    format!("{}{}\n", towers.position(), if towers.pegs().len() == 4 { " 4 pegs" } else { "" })
}

/// Reads what [`write`] writes. Lines before it are titles.
pub(crate) fn read(file: &str) -> Result<Setup, Invalid> {
    let mut lines = (1..).zip(file.lines()).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    let position = |line: &str| {
        let mut letters = line.to_ascii_uppercase();
        letters.retain(|c| !c.is_whitespace() && !",;\"".contains(c));
        let disks = letters.trim_end_matches("4PEGS").trim_end_matches("3PEGS");
        let pegs = if letters.ends_with("4PEGS") || disks.contains('D') { 4 } else { 3 };
        (!disks.is_empty() && disks.chars().all(|c| "ABCD".contains(c))).then(|| Setup::scattered(disks, pegs))
    };
    let setup = lines.find_map(|(_, line)| position(line));
    let setup = setup.ok_or_else(|| Invalid::new("expected each disk's peg, smallest first, such as ACCB"))?;
    match lines.find(|(_, line)| position(line).is_some()) {
        Some((number, _)) => Err(Invalid::new("a file holds one position").at(format!("line {number}"))),
        None => Ok(setup),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_as_people_type_them() {
        for written in ["A C", "ac", " a  c ", "1 3", "13", "A-C", "a -> c", "A to C"] {
            assert_eq!(written.parse(), Ok(Move::disk(Peg::A, Peg::C)), "{written}");
        }
        for written in ["", "A", "A E", "A B C", "123", "A B -1", "no such move"] {
            assert!(written.parse::<Move>().is_err(), "{written}");
        }
    }

    #[test]
    fn files_keep_the_number_of_pegs() {
        let setup = Setup::scattered("ACCB", 4);
        assert_eq!(read(&write(&Towers::start(&setup).unwrap())), Ok(setup));
        assert_eq!(read("My tower\n\n a,c,c,b \n"), Ok(Setup::scattered("ACCB", 3)));
        assert_eq!(read("AB\nCC").unwrap_err().to_string(), "line 2: a file holds one position");
    }
}
