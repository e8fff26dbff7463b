//! The position editor. Each change is a step of the game's history, so undo takes it back and nothing is lost.

use crate::Chess;
use crate::Deed;
use crate::board::causes::{NO_CASTLING, UNPLAYABLE_POSITION};
use crate::board::{Board, Color, Kind, Piece, Square};
use parlor_core::panel::Tone;
use parlor_core::{Cause, Component, Gesture, Illegal, Random};

/// Something to pick beside the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Piece(Piece),
    Eraser,
    Turn,
    /// A right, as the letter K or Q of its side's colour.
    Castling(Piece),
    Clear,
    Reset,
}

impl Tool {
    /// One side's pieces, the king first.
    pub fn pieces(board: &Board, color: Color) -> Vec<Self> {
        let letters = "KQRBNP".chars().chain(board.army().letters().skip(Kind::LETTERS.len()));
        letters.map(|letter| Self::Piece(Piece::new(color, letter))).collect()
    }

    pub fn others() -> Vec<Self> {
        let rights = "KQkq".chars().filter_map(Piece::from_symbol).map(Self::Castling);
        [Self::Eraser, Self::Turn].into_iter().chain(rights).chain([Self::Clear, Self::Reset]).collect()
    }

    /// Its name as a target.
    pub fn id(self) -> String {
        match self {
            Self::Piece(piece) => format!("new-{piece}"),
            Self::Castling(right) => format!("castling-{right}"),
            Self::Eraser => "erase".into(),
            Self::Turn => "turn".into(),
            Self::Clear => "clear".into(),
            Self::Reset => "reset".into(),
        }
    }

    /// What a screen reader says.
    pub fn label(self, board: &Board) -> String {
        match self {
            Self::Piece(piece) => format!("A new {}", piece.name()),
            Self::Castling(right) => {
                let (wing, may) = (
                    if right.letter() == 'K' { "kingside" } else { "queenside" },
                    if self.is_on(board) { "may" } else { "may not" },
                );
                format!("{} {may} castle {wing}", right.color())
            }
            Self::Eraser => "Eraser".into(),
            Self::Turn => format!("{} to move", board.turn()),
            Self::Clear => "Clear the board".into(),
            Self::Reset => "Set up the start position".into(),
        }
    }

    /// Whether it is a right that the board has.
    pub fn is_on(self, board: &Board) -> bool {
        matches!(self, Self::Castling(right) if board.position.castling & board.wing(right.color(), right.letter() == 'K') != 0)
    }

    fn named(board: &Board, id: &str) -> Option<Self> {
        Color::BOTH
            .into_iter()
            .flat_map(|color| Self::pieces(board, color))
            .chain(Self::others())
            .find(|tool| tool.id() == id)
    }
}

/// Goes on from the board as `change` leaves it.
pub(crate) fn edit(
    game: &mut Component<Chess>,
    change: &dyn Fn(&mut Board) -> Result<(), Illegal>,
) -> Result<(), Illegal> {
    let mut board = game.rules().board().clone();
    change(&mut board)?;
    if board.fen() != game.rules().board().fen() {
        game.play(Deed::Arrange(board.fen()).into())?;
    }
    Ok(())
}

pub(crate) fn switch(game: &mut Component<Chess>) -> Result<(), Illegal> {
    if game.view.is_editing {
        game.rules().board().expect_playable()?;
    }
    game.view.is_editing ^= true;
    game.hold(None);
    if game.view.is_editing {
        if game.is_computers_turn() || game.is_showing() {
            game.abort();
        }
        game.say(
            Tone::Plain,
            "Pick a piece beside the board, then the squares for it. Pieces on the board go anywhere.",
        );
    } else {
        game.set_paused(false);
        game.say(Tone::Plain, &format!("{} to move.", game.rules().board().turn()));
    }
    Ok(())
}

fn apply(game: &mut Component<Chess>, tool: Tool) -> Result<(), Illegal> {
    let mut properties = game.properties().clone();
    properties.fen = if properties.chess960 { "518".into() } else { String::new() };
    edit(game, &|board| {
        match tool {
            Tool::Turn => board.set_turn(!board.turn()),
            Tool::Castling(right) if tool.is_on(board) => {
                board.position.castling &= !board.wing(right.color(), right.letter() == 'K')
            }
            Tool::Castling(right) => {
                board.grant_castling(right);
                if !tool.is_on(board) {
                    return Err(NO_CASTLING.illegal("Castling needs the king and that rook on their first squares."));
                }
            }
            Tool::Clear => *board = Board::empty(board.army().clone()),
            Tool::Reset => {
                *board = properties
                    .board(&mut Random::new(0))
                    .map_err(|invalid| UNPLAYABLE_POSITION.illegal(invalid.to_string()))?
            }
            Tool::Piece(_) | Tool::Eraser => {}
        }
        Ok(())
    })
}

pub(crate) fn react(game: &mut Component<Chess>, gesture: Gesture<'_>) -> Result<(), Illegal> {
    let tool = |id: &str| Tool::named(game.rules().board(), id);
    let (from, to) = match gesture {
        Gesture::Click(id) => return tool(id).map_or(Ok(()), |tool| apply(game, tool)),
        Gesture::Drop(from, to) => (from, to),
        _ => return Ok(()),
    };
    match (from.parse::<Square>().ok(), tool(from), to.parse::<Square>().ok(), tool(to)) {
        (Some(from), _, Some(to), _) => edit(game, &|board| {
            let Some(piece) = board.remove_piece(from) else { return Ok(()) };
            board.remove_piece(to);
            board.add_piece(to, piece)
        }),
        (Some(from), _, _, Some(Tool::Eraser)) => edit(game, &|board| {
            board.remove_piece(from);
            Ok(())
        }),
        (_, Some(brush @ (Tool::Piece(_) | Tool::Eraser)), Some(to), _) => {
            edit(game, &|board| match (brush, board.remove_piece(to)) {
                (Tool::Piece(new), old) if old != Some(new) => board.add_piece(to, new),
                _ => Ok(()),
            })?;
            // The tool stays in hand for the next square.
            game.hold(Some(from.into()));
            Ok(())
        }
        (.., Some(Tool::Piece(_) | Tool::Eraser)) => {
            game.hold(Some(to.into()));
            Ok(())
        }
        (.., other) => other.map_or(Ok(()), |tool| apply(game, tool)),
    }
}

pub(crate) fn remove_piece(game: &mut Component<Chess>, square: &str) -> Result<Piece, Illegal> {
    let square = square.parse()?;
    let piece = game
        .rules()
        .board()
        .piece_at(square)
        .ok_or_else(|| Cause::NOTHING_THERE.illegal(format!("There is no piece on {square}.")))?;
    edit(game, &|board| {
        board.remove_piece(square);
        Ok(())
    })?;
    Ok(piece)
}
