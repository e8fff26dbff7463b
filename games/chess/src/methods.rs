//! Chess's own methods.

use crate::{Chess, controller, editor, files};
use crate::{Color, Deed, Move, Piece};
use parlor_core::{Component, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

fn result_of(kind: &str) -> Value {
    json!({ "type": kind })
}

fn piece_result() -> Value {
    json!({ "type": ["string", "null"] })
}

/// Chess's own methods. A square is written `e4`, and a piece as its FEN letter: `N` for White, `n` for Black.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Method {
    /// Moves a piece. An illegal move changes nothing, and the error names the rule that it breaks.
    MakeMove {
        /// Where it stands.
        from: String,
        /// Where it goes.
        to: String,
        /// The letter of what a pawn becomes.
        promotion: Option<char>,
    },
    /// Whether a king is attacked.
    #[schemars(extend("x-result" = result_of("boolean")))]
    InCheck {
        /// Whose. Without it, that of the side to move.
        side: Option<Color>,
    },
    /// Whether a side is checkmated.
    #[schemars(extend("x-result" = result_of("boolean")))]
    InMate {
        /// Which. Without it, the side to move.
        side: Option<Color>,
    },
    /// Whether a side is stalemated.
    #[schemars(extend("x-result" = result_of("boolean")))]
    InStalemate {
        /// Which. Without it, the side to move.
        side: Option<Color>,
    },
    /// The piece on a square, or null.
    #[schemars(extend("x-result" = piece_result()))]
    PieceAt {
        /// Which square.
        square: String,
    },
    /// Puts a piece on an empty square.
    AddPiece {
        /// Where.
        square: String,
        /// Which piece.
        piece: String,
    },
    /// Takes a piece off the board, and returns it.
    #[schemars(extend("x-result" = piece_result()))]
    RemovePiece {
        /// From where.
        square: String,
    },
    /// Goes on from another position, which need not be playable yet.
    SetPosition {
        /// The position. Without it, the board is empty.
        fen: Option<String>,
    },
    /// Whether each side has exactly one king.
    #[schemars(extend("x-result" = result_of("boolean")))]
    HasValidKings {},
    /// The pieces that have been taken, in order.
    #[schemars(extend("x-result" = result_of("array")))]
    Captured {},
    /// The milliseconds left to `white` and `black`, which are null without clocks.
    #[schemars(extend("x-result" = result_of("object")))]
    Clocks {},
    /// The position as a line of EPD.
    #[schemars(extend("x-result" = result_of("string")))]
    Epd {},
    /// Gives the game up.
    Resign {
        /// Who. Without it, the person against a computer, or else the side to move.
        side: Option<Color>,
    },
    /// Claims a draw if the rules allow, accepts one that is on offer, or else offers one.
    Draw {
        /// Who. Without it, the person against a computer, or else the side whose turn it is to speak.
        side: Option<Color>,
    },
}

pub(crate) fn call(game: &mut Component<Chess>, method: Method) -> Result<Value, Refusal> {
    let (rules, board) = (game.rules(), game.rules().board());
    let is_to_move = |side: Option<Color>| side.is_none_or(|side| side == board.turn());
    match method {
        Method::InCheck { side } => return Ok(board.in_check(side.unwrap_or(board.turn())).into()),
        Method::InMate { side } => return Ok((is_to_move(side) && board.in_mate()).into()),
        Method::InStalemate { side } => return Ok((is_to_move(side) && board.in_stalemate()).into()),
        Method::PieceAt { square } => {
            return Ok(board.piece_at(square.parse()?).map(|piece| piece.to_string()).into());
        }
        Method::HasValidKings {} => return Ok(board.has_valid_kings().into()),
        Method::Captured {} => return Ok(rules.captured().iter().map(Piece::to_string).collect()),
        Method::Epd {} => return Ok(files::epd(game.session()).to_string().into()),
        Method::Clocks {} => {
            let [white, black] = Color::BOTH.map(|color| rules.time_left(color).map(|left| left.as_millis() as u64));
            return Ok(json!({ "white": white, "black": black }));
        }
        Method::RemovePiece { square } => return Ok(editor::remove_piece(game, &square)?.to_string().into()),
        Method::MakeMove { from, to, promotion } => {
            let mv = Move::new(from.parse()?, to.parse()?, promotion);
            game.play(board.check(mv).map_or(mv, |ply| board.public(ply)).into())
        }
        Method::AddPiece { square, piece } => {
            editor::edit(game, &|board| board.add_piece(square.parse()?, piece.parse()?))
        }
        Method::SetPosition { fen } => {
            game.play(format!("setup {}", fen.as_deref().unwrap_or("8/8/8/8/8/8/8/8")).parse()?)
        }
        Method::Resign { side } => {
            controller::concede(game, |game| Deed::Resign(side.unwrap_or(controller::speaker(game))))
        }
        Method::Draw { side } => controller::concede(game, |game| {
            side.map_or(controller::draw_deed(game), |side| game.rules().draw_deed(side))
        }),
    }?;
    Ok(Value::Null)
}
