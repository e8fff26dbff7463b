//! What the displays show, worked out once for all of them.

use crate::board::square::squares;
use crate::board::{Board, Color, Move, Piece, Square};
use crate::rules;
use crate::{Chess, Deed, controller};
use parlor_core::{Component, Rules, text};
use std::time::Duration;

pub(crate) struct Look<'a> {
    pub game: &'a Component<Chess>,
    pub board: &'a Board,
    /// The side at the bottom.
    pub near: Color,
    pub is_editing: bool,
    pub legal: Vec<Move>,
    pub held: Option<Square>,
    /// Sets of squares.
    pub destinations: u64,
    pub last_move: u64,
    pub premove: u64,
    pub checked: u64,
    pub hinted: u64,
    /// The move that the coach points at, and whether it is the other side's threat.
    pub advice: Option<(Move, bool)>,
    /// What a pawn may become, each on the square that it covers.
    pub choices: Vec<(Square, Piece)>,
}

/// What is shown beside one side of the board.
pub(crate) struct Player {
    pub name: String,
    pub is_to_move: bool,
    /// What it has taken, the least first.
    pub captured: Vec<Piece>,
    /// "+3" for the side with more material.
    pub lead: String,
    pub clock: Option<String>,
    pub is_short_of_time: bool,
}

fn set(squares: impl IntoIterator<Item = Square>) -> u64 {
    squares.into_iter().fold(0, |set, square| set | square.bit())
}

impl<'a> Look<'a> {
    pub fn new(game: &'a Component<Chess>) -> Self {
        let (board, is_editing) = (game.rules().board(), game.view.is_editing);
        let own = game.near_side().map_or(Color::White, rules::color);
        let legal = if is_editing || game.rules().to_move().is_none() { Vec::new() } else { board.legal_moves() };
        let (held, promotion) = (game.held().and_then(|id| id.parse().ok()), controller::promotion(game));
        // The choices run down the pawn's file, and on down the next one.
        let choice = |(index, kind): (i8, _), Move { to, .. }| {
            let square =
                to.offset(index / 8 * if to.file() < 7 { 1 } else { -1 }, index % 8 * board.turn().pick(-1, 1))?;
            Some((square, Piece::new(board.turn(), board.army().letter(kind))))
        };
        let [threat, best] = [game.threat(), game.best_move().filter(|_| game.hinted().is_empty())]
            .map(|act| act.and_then(|act| if let Deed::Move(mv) = act.deed { Some(mv) } else { None }));
        let own_move = game.hint().and_then(|hint| hint.mv.parse().ok()).or(best.filter(|_| threat.is_none()));
        let advice = own_move.map(|mv| (mv, false)).or(threat.map(|mv| (mv, true))).filter(|_| !is_editing);
        let clues = game.hinted().iter().filter(|_| !is_editing).filter_map(|id| id.parse().ok());
        Self {
            game,
            board,
            near: if game.properties().flipped { !own } else { own },
            is_editing,
            held: held.or(promotion.map(|mv| mv.from)),
            destinations: set(legal.iter().filter(|mv| Some(mv.from) == held).map(|mv| mv.to)),
            legal,
            last_move: set(game.rules().last_move().into_iter().flat_map(|mv| [mv.from, mv.to])),
            premove: set(game.premove().iter().filter_map(|id| id.parse().ok())),
            checked: set(Color::BOTH
                .into_iter()
                .filter(|&color| board.in_check(color))
                .map(|color| board.position.king(color))),
            hinted: set(clues.chain(advice.into_iter().flat_map(|(mv, _)| [mv.from, mv.to]))),
            advice,
            choices: (0..).zip(board.army().promotions()).filter_map(|place| choice(place, promotion?)).collect(),
        }
    }

    /// A square's column from the left and row from the top.
    pub fn place(&self, square: Square) -> (u8, u8) {
        let (file, rank) = (square.file() as u8, square.rank() as u8);
        self.near.pick((file, 7 - rank), (7 - file, rank))
    }

    pub fn choice_on(&self, square: Square) -> Option<Piece> {
        self.choices.iter().find(|choice| choice.0 == square).map(|choice| choice.1)
    }

    /// The place on the cursor's grid for a column and row of the drawing. The cursor starts at the grid's origin, so
    /// that is on the near side's pawns.
    pub fn grid(column: i32, row: i32) -> (i32, i32) {
        (column - 4, row - 6)
    }

    /// The id of the target on a square.
    pub fn target(&self, square: Square) -> String {
        self.choice_on(square).map_or(square.to_string(), controller::choice_id)
    }

    pub fn player(&self, color: Color) -> Player {
        let (game, rules) = (self.game, self.game.rules());
        let seats = game.seats().filter(|_| !game.is_exercising());
        let is_computer = seats.is_some_and(|seats| seats.is_computer(rules::side(color)));
        let session = game.session();
        let is_on_record = session.is_studying() || session.result().is_some();
        let named = game.player_name(rules::side(color)).or(game.view.names[color as usize].as_deref());
        let name = match named.filter(|_| !is_computer || is_on_record) {
            None if is_computer => format!("Computer, level {}", game.properties().level.get()),
            None => color.to_string(),
            Some(name) => text::shorten(name, 20),
        };
        let mut captured: Vec<_> = rules.captured().iter().copied().filter(|piece| piece.color() != color).collect();
        captured.sort_by_key(|piece| self.board.army().kind(piece.letter()));
        // Players count a minor piece as 3 and a queen as 9.
        let count = |color| {
            squares(self.board.position.side(color))
                .map(|square| self.board.army().value(self.board.position.kind_at(square)) / 100)
                .sum::<i32>()
        };
        let points = count(color) - count(!color);
        let left = rules.time_left(color);
        let clock = |left: Duration| match left.as_millis() {
            few @ 0..10_000 => format!("0:{:02}.{}", few / 1000, few / 100 % 10),
            _ => text::clock(left + Duration::from_millis(999)),
        };
        Player {
            name,
            is_to_move: rules.to_move() == Some(rules::side(color)),
            captured,
            lead: if points > 0 { format!("+{points}") } else { String::new() },
            clock: left.map(clock),
            is_short_of_time: left.is_some_and(|left| left.as_secs() < 20),
        }
    }

    /// The board and how the game stands, in plain lines.
    pub fn text(&self) -> String {
        let mut rows = [[Square::at(0); 8]; 8];
        for square in Square::all() {
            let (column, row) = self.place(square);
            rows[usize::from(row)][usize::from(column)] = square;
        }
        let spaced = |row: &[Square; 8], sign: &dyn Fn(Square) -> char| {
            row.iter().flat_map(|&square| [' ', sign(square)]).collect::<String>()
        };
        let piece = |square| self.board.piece_at(square).map_or('.', Piece::symbol);
        let mut lines: Vec<_> =
            rows.iter().map(|row| format!("{} {}", row[0].rank_digit(), spaced(row, &piece))).collect();
        lines.push(format!("  {}", spaced(&rows[0], &Square::file_letter)));
        for color in Color::BOTH {
            let Player { captured, clock, .. } = self.player(color);
            let taken: Vec<_> = captured.iter().map(Piece::to_string).collect();
            lines.extend((!taken.is_empty()).then(|| format!("{color} has taken: {}", taken.join(" "))));
            lines.extend(clock.map(|clock| format!("{color}'s clock: {clock}")));
        }
        let (turn, status) = (self.board.turn(), self.game.rules().status());
        lines.push(match self.board.expect_playable() {
            _ if status.is_over() => status.reason,
            Err(fault) => fault.to_string(),
            Ok(()) => format!("{turn} to move{}.", if self.checked != 0 { ", and in check" } else { "" }),
        });
        lines.join("\n")
    }
}
