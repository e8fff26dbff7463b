//! Finds the tactics in a game, and says what each is about and how hard it is.

use super::tactic::{Gain, Play};
use crate::board::Kind;
use crate::solver::exchange::see_at_least;
use crate::{Act, Board, ChessCoach, Contest, Deed, Ending, Engine, Limits, Move, Pgn, Setup};
use parlor_core::mining::{self, Prospector, Scored};
use parlor_core::{Control, Puzzle, Random, Rules, Unsolved};
use std::time::Duration;

/// Less than this, in hundredths of a pawn, is too little for a puzzle to win.
const LEAST_GAIN: i32 = 150;
/// These levels overlook what people overlook.
const OWN_LEVELS: [u8; 3] = [2, 2, 3];

struct Miner {
    engine: Engine,
    /// Whether taking a piece that has just stepped up to be taken is a puzzle. A person's own oversights are worth
    /// seeing again, but the computer's would crowd the rest out.
    keeps_plain_captures: bool,
}

fn played(act: &Act) -> Option<Move> {
    if let Deed::Move(mv) = act.deed { Some(mv) } else { None }
}

/// What makes a move hard for a person to think of, in points of rating: that it forces nothing, that it gives material
/// away, or that it goes backwards.
fn hardness(board: &Board, mv: Move) -> Option<(u16, bool)> {
    let ply = board.check(mv).ok()?;
    let is_forcing = board.victim(ply).is_some() || mv.promotion.is_some() || board.after(ply).in_check(!board.turn());
    let is_sacrifice = !see_at_least(&board.position, ply, -LEAST_GAIN, board.army());
    let is_retreat = board.turn().pick(mv.to.rank() < mv.from.rank(), mv.to.rank() > mv.from.rank());
    let points = 5 * board.plies().len().min(40) as u16;
    Some((
        points + 250 * u16::from(!is_forcing) + 350 * u16::from(is_sacrifice) + 80 * u16::from(is_retreat),
        is_sacrifice,
    ))
}

fn stage(board: &Board) -> &'static str {
    let officers = (board.position.occupied() & !board.position.all(Kind::PAWN)).count_ones();
    match (officers, board.move_number()) {
        (..=8, _) => "endgame",
        (_, ..=10) => "opening",
        _ => "middlegame",
    }
}

impl Prospector<Contest> for Miner {
    /// About two pawns.
    const WINNING: f32 = 0.35;

    fn lines(&mut self, game: &Contest, count: u8, nodes: u64, control: &mut dyn Control) -> Vec<Scored<Act>> {
        let mut lines = Vec::new();
        self.engine.search(
            game.board(),
            &Limits { nodes, lines: count, ..Limits::default() },
            control,
            &mut |found, _| {
                lines.truncate(usize::from(found.rank) - 1);
                lines.push((found.evaluation.expectation(), found.line.iter().copied().map(Act::from).collect()));
            },
        );
        lines
    }

    fn grade(
        &self,
        before: &Contest,
        error: &Act,
        line: &[Act],
        length: usize,
        may_go_on: bool,
    ) -> Option<(u16, Vec<String>)> {
        let (error, moves) = (played(error)?, line.iter().map(played).collect::<Option<Vec<_>>>()?);
        let mut boards = vec![before.board().clone()];
        for &mv in std::iter::once(&error).chain(&moves) {
            let next = boards.last()?.clone();
            boards.push_mut(next).play(mv).ok()?;
        }
        let (start, is_mate) = (&boards[1], |board: &Board| board.ending() == Some(Ending::Checkmate));
        let mut themes = Vec::new();
        if is_mate(&boards[1 + length]) {
            themes.extend(["mate".into(), format!("mateIn{}", length.div_ceil(2))]);
        } else {
            // What the error itself took counts against the gain, so that merely taking back is no puzzle.
            let play = Play::new(before.board(), std::iter::once(error).chain(moves.iter().copied()));
            let (us, last) = (start.turn(), moves[length - 1]);
            let gain = Gain { plies: (length + 2).min(1 + moves.len()), value: play.outcome(us) };
            let takes = boards[length].check(last).is_ok_and(|ply| boards[length].victim(ply).is_some());
            let has_it_now = (takes || last.promotion.is_some()) && play.change(us, gain.plies) >= LEAST_GAIN;
            let has_won = gain.value >= LEAST_GAIN && (has_it_now || !may_go_on);
            let is_plain = length == 1 && last.to == error.to && !self.keeps_plain_captures;
            if is_plain || !has_won || boards.last().is_some_and(is_mate) {
                return None;
            }
            let named = play.gain(us).and_then(|gain| play.device(1, gain)).map(|device| device.theme);
            themes.push(
                named
                    .or(play.hanging(1, gain).filter(|_| length == 1).map(|_| "hangingPiece"))
                    .unwrap_or("advantage")
                    .into(),
            );
        }
        let own = (0..length).step_by(2).map(|at| hardness(&boards[1 + at], moves[at])).collect::<Option<Vec<_>>>()?;
        themes.extend(own.iter().any(|it| it.1).then(|| "sacrifice".into()));
        themes.extend(moves[..length].iter().step_by(2).any(|mv| mv.promotion.is_some()).then(|| "promotion".into()));
        themes.push(stage(start).into());
        // The later moves follow from the first, so they count for less.
        let later: u16 = own[1..].iter().map(|it| 150 + it.0 / 2).sum();
        Some(((600 + own[0].0 + later).min(2600), themes))
    }
}

impl ChessCoach {
    /// How many positions confirm each move of a puzzle, unless a caller has another number.
    pub const PUZZLE_NODES: u64 = 300_000;

    /// The puzzles in a game that the computer plays against itself. The seed decides the game.
    pub fn own_puzzles(seed: u64, nodes: u64, control: &mut dyn Control) -> Result<Vec<Puzzle>, Unsolved> {
        let start = Contest::start(&Setup::at(&Board::new())).map_err(|_| Unsolved::Impossible)?;
        let mut player =
            Self::new(OWN_LEVELS[(seed % OWN_LEVELS.len() as u64) as usize], Duration::from_secs(60), None);
        // A weak level clears its table for each move, and needs little of it.
        player.scratch = Some(Engine::new(1));
        let miner = &mut Miner { engine: Engine::new(4), keeps_plain_captures: false };
        mining::mine_own_game(miner, start, &mut player, &mut Random::new(seed), nodes, control)
    }
}

impl Pgn {
    /// The tactics in the main line, each move of them confirmed by a search of so many nodes. A file of puzzles has no
    /// place for added pieces, so a game with those has none.
    pub fn puzzles(&self, nodes: u64, control: &mut dyn Control) -> Result<Vec<Puzzle>, Unsolved> {
        self.start().expect_playable().map_err(|_| Unsolved::Impossible)?;
        let start = Contest::start(&Setup::at(self.start())).map_err(|_| Unsolved::Impossible)?;
        let moves: Vec<_> = self.moves().map_while(|mv| mv.map(Act::from)).collect();
        if self.start().army().pieces().is_empty() {
            mining::mine(
                &mut Miner { engine: Engine::new(4), keeps_plain_captures: true },
                &start,
                &moves,
                nodes,
                control,
            )
        } else {
            Ok(Vec::new())
        }
    }
}
