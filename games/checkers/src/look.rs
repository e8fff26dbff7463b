//! What every display shows of the board.

use crate::paths::{self, Path};
use crate::solver::board::Board;
use crate::square::{SIDES, Square, listed, name};
use crate::{Checkers, Move, controller};
use parlor_core::two_players::Side;
use parlor_core::{Component, Rules};

pub(crate) struct Look {
    /// With a jumping piece as far as it has come.
    pub board: Board,
    /// For each square, a number that stays with its piece.
    pub identities: [u8; 32],
    /// The rest of each legal move, from where its piece is shown.
    pub moves: Vec<Path>,
    pub held: Option<Square>,
    pub premove: Path,
    premover: Option<Side>,
    /// The pieces jumped so far in a move that is not finished.
    pub doomed: Vec<Square>,
    pub last_path: Path,
    /// The hinted move, or only its piece.
    pub hint: Path,
    pub is_capture_due: bool,
    pub has_numbers: bool,
    is_black_below: bool,
}

impl Look {
    pub fn of(game: &Component<Checkers>) -> Self {
        let (rules, properties) = (game.rules(), game.properties());
        let plays_white = game.near_side() == Some(Side::Second);
        let mut look = Self {
            board: rules.board,
            identities: std::array::from_fn(|index| index as u8 + 33),
            moves: Vec::new(),
            held: None,
            premove: game.premove().iter().filter_map(|target| target.parse().ok()).collect(),
            premover: game.premover(),
            doomed: Vec::new(),
            last_path: Vec::new(),
            hint: Vec::new(),
            is_capture_due: false,
            has_numbers: properties.numbers,
            is_black_below: plays_white == properties.flipped,
        };
        if let Some(editor) = &game.view.editor {
            return Self { board: editor.board, ..look };
        }
        (look.identities, look.last_path) = (rules.origins, rules.last_path.clone());
        look.held = game.held().and_then(|held| held.parse().ok());
        look.hint = game.hinted().iter().filter_map(|target| target.parse().ok()).collect();
        if let Some(Move::Path(path)) = game.threat().or_else(|| game.best_move()).filter(|_| look.hint.is_empty()) {
            look.hint = path.to_vec();
        }
        if !rules.status().is_over() {
            (look.moves, look.is_capture_due) = (paths::legal(&rules.board), rules.board.jumpers() != 0);
        }
        if let hops @ &[from, .., to] = controller::hops(game) {
            look.moves.retain(|path| path.starts_with(hops));
            look.moves.iter_mut().for_each(|path| _ = path.drain(..hops.len() - 1));
            look.board.put(from, None);
            look.board.put(to, rules.piece(from));
            look.identities.swap(from.index(), to.index());
            (look.doomed, look.last_path) = (paths::jumped(hops).collect(), hops.to_vec());
        }
        look
    }

    /// A square's column and row on the screen.
    pub fn cell(&self, square: Square) -> (u8, u8) {
        let (column, row) = square.cell();
        if self.is_black_below { (7 - column as u8, 7 - row as u8) } else { (column as u8, row as u8) }
    }

    pub fn can_move(&self, square: Square) -> bool {
        self.moves.iter().any(|path| path[0] == square)
    }

    pub fn can_pick_up(&self, square: Square) -> bool {
        let is_own = |side| self.board.piece(square).is_some_and(|piece| piece.side == side);
        self.premover.map_or_else(|| self.can_move(square), is_own)
    }

    pub fn is_chosen(&self, square: Square) -> bool {
        self.held == Some(square) || self.premove.contains(&square)
    }

    pub fn must_capture(&self, square: Square) -> bool {
        self.is_capture_due && self.can_move(square)
    }

    /// Where the piece on a square can be put down: its next squares and its last ones.
    pub fn destinations(&self, from: Square) -> Vec<Square> {
        let leads_to = |to, path: &Path| path[0] == from && (path[1] == to || path.last() == Some(&to));
        Square::all().filter(|&to| to != from && self.moves.iter().any(|path| leads_to(to, path))).collect()
    }
}

/// The board as lines of text, and then as lists for those who cannot see it.
pub(crate) fn in_words(game: &Component<Checkers>) -> String {
    let look = Look::of(game);
    let mut rows = vec![vec!["   ".to_owned(); 8]; 8];
    for square in Square::all() {
        let (column, row) = look.cell(square);
        let sign = match look.board.piece(square) {
            Some(piece) => [["b", "B"], ["w", "W"]][piece.side.index()][usize::from(piece.is_king)].into(),
            None if look.has_numbers => square.to_string(),
            None => ".".into(),
        };
        rows[usize::from(row)][usize::from(column)] = format!("{sign:>3}");
    }
    let mut lines: Vec<String> = rows.iter().map(|row| row.concat().trim_end().into()).collect();
    for (side, pieces) in SIDES.into_iter().zip(look.board.sides()) {
        let kinds = [("men", pieces & !look.board.kings), ("kings", pieces & look.board.kings)];
        let kinds = kinds.into_iter().filter(|&(_, set)| set != 0);
        let lists: Vec<_> =
            kinds.map(|(kind, set)| format!("{kind} on {}", listed(Square::each_of(set), "and"))).collect();
        lines.push(format!("{side}: {}.", if lists.is_empty() { "no pieces".into() } else { lists.join("; ") }));
    }
    if !look.moves.is_empty() {
        lines.push(
            paths::duty(&game.rules().board)
                .map(|duty| duty.to_string())
                .unwrap_or_else(|| format!("{} to move.", name(look.board.turn()))),
        );
    }
    lines.join("\n")
}
