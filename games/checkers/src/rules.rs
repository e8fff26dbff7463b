//! The rules of English draughts.

use crate::Move;
use crate::fen;
use crate::paths::{self, Path};
use crate::solver::board::Board;
use crate::solver::node::QUIET_LIMIT;
use crate::solver::perft;
use crate::square::{Piece, Square, listed, name};
use parlor_core::two_players::{Notation, Side};
use parlor_core::{Cause, Illegal, Invalid, Rules, State, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where a game starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The position, as a PDN FEN.
    pub fen: String,
    /// The moves of a ballot, which are made before the players take over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) ballot: Vec<String>,
    /// The tags of the file that the game came from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<(String, String)>,
    /// That file's comments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) comments: Vec<Remark>,
    /// That file's result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) result: Option<Remark>,
    /// That file's players did not claim a draw, so none is called before this many plies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) plays_on_to: Option<usize>,
}

impl Setup {
    /// A game from this position.
    pub fn new(fen: impl Into<String>) -> Self {
        Self {
            fen: fen.into(),
            ballot: Vec::new(),
            tags: Vec::new(),
            comments: Vec::new(),
            result: None,
            plays_on_to: None,
        }
    }

    /// The moves of the ballot that it opens with, if any.
    pub fn ballot(&self) -> &[String] {
        &self.ballot
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(fen::write(&Board::START))
    }
}

/// Words about one moment of a recorded game. They no longer apply if play takes another course.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remark {
    plies: usize,
    position: String,
    pub text: String,
}

impl Remark {
    pub fn on(game: &Draughts, text: &str) -> Self {
        Self { plies: game.plies, position: game.position(), text: text.into() }
    }

    pub fn is_about(&self, game: &Draughts) -> bool {
        self.plies == game.plies && self.position == game.position()
    }
}

/// What a move brings about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Pieces were taken.
    #[non_exhaustive]
    Captured {
        /// Where they stood, in the order in which they were jumped.
        squares: Vec<Square>,
    },
    /// A man became a king.
    #[non_exhaustive]
    Crowned {
        /// Where it stands.
        square: Square,
    },
    /// A side offered a draw.
    #[non_exhaustive]
    DrawOffered {
        /// Who offers it: black or white.
        side: String,
    },
}

/// A position, with as much of its past as the draw rules need.
#[derive(Clone, Debug)]
pub struct Draughts {
    pub(crate) board: Board,
    /// The keys of the earlier positions that could come again.
    pub(crate) past: Vec<u64>,
    pub(crate) plies: usize,
    /// The plies since a capture or a man's move.
    pub(crate) quiet_plies: u8,
    /// For each square, the one on which its piece began, by which displays follow it.
    pub(crate) origins: [u8; 32],
    pub(crate) last_path: Path,
    pub(crate) offer: Option<Side>,
    /// An end that the players chose.
    concession: Option<Status>,
    plays_on_to: usize,
}

impl Draughts {
    /// The same position with the other side to move.
    pub(crate) fn passed(&self) -> Self {
        Self { board: self.board.passed(), past: Vec::new(), plies: self.plies + 1, ..self.clone() }
    }

    pub(crate) fn on(board: Board) -> Self {
        let origins = std::array::from_fn(|index| index as u8 + 1);
        Self {
            board,
            past: Vec::new(),
            plies: 0,
            quiet_plies: 0,
            origins,
            last_path: Vec::new(),
            offer: None,
            concession: None,
            plays_on_to: 0,
        }
    }

    /// The piece on a square.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.board.piece(square)
    }

    /// The number of lines of play that are `depth` plies long. Every capture path counts, and draws are ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        perft::count(&self.board, depth)
    }

    /// The number of the move that is due.
    pub(crate) fn move_number(&self) -> u32 {
        let plies = self.plies as u32;
        1 + if self.board.is_blacks_turn { plies.div_ceil(2) } else { plies / 2 }
    }

    fn repetitions(&self) -> usize {
        let key = self.board.key();
        self.past.iter().rev().take(self.quiet_plies.into()).filter(|&&seen| seen == key).count()
    }

    /// The keys of the positions that would draw if they came again.
    pub(crate) fn seen_twice(&self) -> Vec<u64> {
        let seen: Vec<_> = self.past.iter().copied().chain([self.board.key()]).collect();
        (0..seen.len()).filter(|&index| seen[..index].contains(&seen[index])).map(|index| seen[index]).collect()
    }

    fn is_crowning(&self, path: &[Square]) -> bool {
        let (&[from, .., to], side) = (path, self.board.turn()) else { return false };
        self.board.kings & from.bit() == 0 && to.crowns(side)
    }

    /// Makes a legal move, whether or not a draw has ended the game.
    pub(crate) fn advance(&mut self, path: &[Square]) {
        let ply = paths::effect(path);
        let is_quiet = ply.taken == 0 && self.board.kings & ply.from != 0;
        self.quiet_plies = if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        self.offer = self.offer.filter(|&side| side == self.board.turn());
        self.origins.swap(path[0].index(), path[path.len() - 1].index());
        self.past.push(self.board.key());
        self.past.drain(..self.past.len() - usize::from(self.quiet_plies));
        self.plies += 1;
        (self.board, self.last_path) = (self.board.after(ply), path.to_vec());
    }

    /// Whether it is a legal move of one step or one jump. Most are, and the bitboards tell at once.
    fn is_short_move(&self, path: &[Square]) -> bool {
        let (effect, mut is_found) = (if path.len() == 2 { Some(paths::effect(path)) } else { None }, false);
        self.board.each_move(|ply| is_found |= Some(ply) == effect);
        is_found
    }

    fn move_piece(&mut self, path: &[Square]) -> Result<Vec<Event>, Illegal> {
        if !self.is_short_move(path) && !paths::legal(&self.board).iter().any(|legal| legal == path) {
            return Err(paths::fault(&self.board, path));
        }
        let squares: Vec<_> = paths::jumped(path).collect();
        let captured = (!squares.is_empty()).then_some(Event::Captured { squares });
        let crowned = self.is_crowning(path).then(|| Event::Crowned { square: path[path.len() - 1] });
        self.advance(path);
        Ok(captured.into_iter().chain(crowned).collect())
    }
}

impl Rules for Draughts {
    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        let mut game = Self { plays_on_to: setup.plays_on_to.unwrap_or(0), ..Self::on(fen::read(&setup.fen)?) };
        for mv in &setup.ballot {
            let played = mv.parse().and_then(|mv| game.play(&mv));
            played.map_err(|illegal| Invalid::new(illegal.to_string()).at("ballot"))?;
        }
        Ok(game)
    }

    fn play(&mut self, mv: &Move) -> Result<Vec<Event>, Illegal> {
        self.status().expect_playing()?;
        let side = self.board.turn();
        match (mv, self.offer) {
            (Move::Path(path), _) => return self.move_piece(path),
            (Move::OfferDraw, Some(_)) => return Err(Cause::NO_CHANGE.illegal("A draw is already on offer.")),
            (Move::OfferDraw, None) => {
                self.offer = Some(side);
                return Ok(vec![Event::DrawOffered { side: name(side).to_ascii_lowercase() }]);
            }
            (Move::AcceptDraw, None) => return Err(Cause::UNAVAILABLE.illegal("No draw is on offer.")),
            (Move::AcceptDraw, Some(_)) => self.concession = Some(Status::over(State::Drawn, "Drawn by agreement.")),
            (Move::Resign, _) => {
                let (winner, loser) = (name(side.other()), name(side));
                self.concession =
                    Some(Status::won_by_side(side.other(), winner, format!("{winner} wins: {loser} resigned.")));
            }
        }
        Ok(Vec::new())
    }

    fn status(&self) -> Status {
        let (winner, loser) = (name(self.board.turn().other()), name(self.board.turn()));
        if let Some(concession) = &self.concession {
            concession.clone()
        } else if self.board.jumpers() == 0 && self.board.steps() == [0; 4] {
            let cause = if self.board.own == 0 { "has no pieces left" } else { "cannot move" };
            Status::won_by_side(self.board.turn().other(), winner, format!("{winner} wins: {loser} {cause}."))
        } else if self.plies < self.plays_on_to {
            Status::PLAYING
        } else if self.repetitions() >= 2 {
            Status::over(State::Drawn, "Drawn: the same position has come three times.")
        } else if self.quiet_plies >= QUIET_LIMIT {
            Status::over(State::Drawn, "Drawn: 40 moves each with no capture and no man moved.")
        } else {
            Status::PLAYING
        }
    }

    /// The moves of pieces. Offers and resignation are not listed.
    fn legal_moves(&self) -> Vec<Move> {
        if self.status().is_over() {
            Vec::new()
        } else {
            paths::legal(&self.board).into_iter().map(Move::Path).collect()
        }
    }

    fn position(&self) -> String {
        fen::write(&self.board)
    }

    fn read_move(&self, text: &str) -> Result<Move, Illegal> {
        match text.parse()? {
            Move::Path(named) if !self.status().is_over() => paths::resolve(&self.board, &named).map(Move::Path),
            other => Ok(other),
        }
    }

    fn narrate(&self, mv: &Move) -> String {
        let side = self.board.turn();
        let (mover, path) = match mv {
            Move::Path(path) => (name(side), path),
            Move::OfferDraw => return format!("{} offers a draw. Moving a piece declines it.", name(side)),
            Move::AcceptDraw => return "The draw is accepted.".into(),
            Move::Resign => return format!("{} resigns.", name(side)),
        };
        let declines = if self.offer == Some(side.other()) { " declines the draw and" } else { "" };
        let taken = listed(paths::jumped(path), "and");
        let taking = if taken.is_empty() { taken } else { format!(", taking {taken}") };
        let crowned = if self.is_crowning(path) { ", and is crowned" } else { "" };
        let mut later = self.clone();
        let duty = later.play(mv).ok().and_then(|_| paths::duty(&later.board)).map(|duty| duty.to_string());
        format!("{mover}{declines} plays {mv}{taking}{crowned}. {}", duty.unwrap_or_default()).trim_end().into()
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.board.turn())
    }

    fn notate(&self, mv: &Move) -> Option<Notation> {
        let Move::Path(path) = mv else { return None };
        // A long jump goes by its ends, where those are enough.
        let ends = vec![*path.first()?, *path.last()?];
        let is_clear = path.len() > 2 && paths::resolve(&self.board, &ends).is_ok_and(|found| found == *path);
        let text = if is_clear { format!("{}x{}", ends[0], ends[1]) } else { mv.to_string() };
        Some(Notation::new(self.move_number(), self.board.turn(), text))
    }
}
