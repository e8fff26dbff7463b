//! One or two wells with a goal. A battle passes garbage between them by listening to their events.

mod event;
mod setup;

pub use event::Event;
pub use setup::{Mode, Setup};

use crate::well::PREVIEWS;
use crate::{Deed, Field, Landing, Move, Physics, Piece, Start, Step, TICKS_A_SECOND, WIDTH, Well, WellEvent};
use parlor_core::job::Question;
use parlor_core::two_players::Side;
use parlor_core::{Cause, Illegal, Invalid, Random, Rules, State, Status, text};

pub(crate) const MARATHON_LINES: u32 = 150;
pub(crate) const SPRINT_LINES: u32 = 40;
const DIG_ROWS: usize = 10;
pub(crate) const ULTRA_TICKS: u32 = 120 * TICKS_A_SECOND;

/// A game alone, or one round of a battle.
#[derive(Clone, Debug)]
pub struct Match {
    /// Without its wells.
    terms: Setup,
    wells: Vec<Well>,
    holes: Random,
    /// Where a computer player means to put its piece.
    aims: [Option<Landing>; 2],
    /// Rises whenever the second player needs a new aim.
    aims_dropped: u64,
    /// Who gave up, and why.
    forfeit: Option<(usize, String)>,
}

impl Match {
    /// The goal.
    pub fn mode(&self) -> Mode {
        self.terms.mode
    }

    /// One well, or two in a battle.
    pub fn wells(&self) -> &[Well] {
        &self.wells
    }

    /// How many next pieces are shown.
    pub fn previews(&self) -> usize {
        self.terms.previews.into()
    }

    /// The ticks that have passed.
    pub fn ticks(&self) -> u32 {
        self.wells[0].ticks
    }

    /// The rounds that each player has won, this one included once it is over.
    pub fn wins(&self) -> [u8; 2] {
        let winner = self.winner();
        [0, 1].map(|player| self.terms.wins[player] + u8::from(winner == Some(player)))
    }

    pub(crate) fn name(&self, player: usize) -> &'static str {
        ["Player 1", if self.terms.bot { "Bot" } else { "Player 2" }][player]
    }

    pub(crate) fn rounds(&self) -> u8 {
        self.terms.rounds
    }

    pub(crate) fn aim(&self, player: usize) -> Option<Landing> {
        self.aims[player]
    }

    /// The lines that end the game.
    pub(crate) fn goal(&self) -> Option<u32> {
        match self.mode() {
            Mode::Marathon => Some(MARATHON_LINES),
            Mode::Sprint => Some(SPRINT_LINES),
            _ => None,
        }
    }

    /// The share of the goal's lines, or of the garbage, that has been cleared.
    pub(crate) fn progress(&self) -> f32 {
        match self.goal() {
            Some(lines) => (self.wells[0].lines() as f32 / lines as f32).min(1.0),
            None if self.mode() == Mode::Dig => 1.0 - self.wells[0].field().garbage_rows() as f32 / DIG_ROWS as f32,
            None => 0.0,
        }
    }

    fn has_reached_goal(&self) -> bool {
        self.goal().is_some_and(|lines| self.wells[0].lines() >= lines)
            || self.mode() == Mode::Dig && self.wells[0].field().garbage_rows() == 0
            || self.mode() == Mode::Ultra && self.ticks() >= ULTRA_TICKS
    }

    pub(crate) fn is_out(&self, player: usize) -> bool {
        self.wells[player].top_out().is_some() || self.forfeit.as_ref().is_some_and(|(who, _)| *who == player)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.has_reached_goal() || (0..self.wells.len()).any(|player| self.is_out(player))
    }

    /// The one who is left in a battle.
    pub(crate) fn winner(&self) -> Option<usize> {
        (0..2).find(|&player| self.wells.len() == 2 && !self.is_out(player) && self.is_out(1 - player))
    }

    /// Does something to a well, and passes on the garbage that it sends.
    fn work(&mut self, player: usize, events: &mut Vec<Event>, act: &dyn Fn(&mut Well, Listener<'_>) -> bool) -> bool {
        let (mut attack, mut has_locked) = (0, false);
        let is_done = act(&mut self.wells[player], &mut |event| {
            has_locked |= matches!(event, WellEvent::Lock(_));
            if let WellEvent::Clear(_, sent) = event {
                attack = sent;
            }
            events.push(Event::of(player as u8 + 1, event));
        });
        if has_locked {
            self.set_aim(player, None);
        }
        if let Some(other) = self.wells.get_mut(1 - player).filter(|_| attack > 0) {
            other.receive(attack, self.holes.below(WIDTH as u32) as u8);
        }
        is_done
    }

    fn set_aim(&mut self, player: usize, aim: Option<Landing>) {
        self.aims[player] = aim;
        self.aims_dropped += u64::from(player == 1 && aim.is_none());
    }

    fn battle_status(&self) -> Status {
        let Some(winner) = self.winner() else { return Status::over(State::Drawn, "Both wells are full.") };
        let (wins, loser) = (self.wins(), self.name(1 - winner));
        let cause = match &self.forfeit {
            Some((_, words)) if words.is_empty() => format!("{loser} forfeits."),
            Some((_, words)) => format!("{loser} forfeits: {words}."),
            None => format!("{loser} tops out."),
        };
        let prize = if wins[winner] >= self.rounds() { "the match," } else { "the round, which makes it" };
        Status::won_by_side(
            Side::BOTH[winner],
            self.name(winner),
            format!("{cause} {} wins {prize} {}–{}.", self.name(winner), wins[0], wins[1]),
        )
    }
}

type Listener<'a> = &'a mut dyn FnMut(WellEvent);

fn why_blocked(well: &Well, step: Step) -> &'static str {
    match step {
        Step::Hold if well.has_hold() => "The hold can be used once for each piece.",
        Step::Hold => "This game has no hold.",
        Step::Clockwise | Step::Anticlockwise | Step::About => "The piece has no room to turn.",
        _ => "The piece can go no further that way.",
    }
}

impl Rules for Match {
    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        let count = if setup.mode == Mode::Battle { 2 } else { 1 };
        let limits = [
            ("previews", setup.previews, PREVIEWS as u8),
            ("start_level", setup.start_level, 20),
            ("rounds", setup.rounds, 9),
        ];
        if let Some((name, _, most)) = limits.into_iter().find(|&(_, value, most)| !(1..=most).contains(&value)) {
            return Err(Invalid::new(format!("{name}: expected a whole number from 1 to {most}")));
        }
        if setup.wells.len() > count {
            return Err(Invalid::new(format!("wells: this mode has {}", text::count(count, "well"))));
        }
        if setup.wins.iter().any(|&wins| wins >= setup.rounds) {
            return Err(Invalid::new("wins: the match is already won"));
        }
        let physics = Physics::new(setup.seed.into()).dealt_by(setup.randomizer).with_hold(setup.hold);
        let physics = physics.at_level(setup.start_level.into(), setup.mode == Mode::Marathon);
        let mut holes = Random::new(!u64::from(setup.seed));
        let field = if setup.mode == Mode::Dig { Field::buried(DIG_ROWS, &mut holes) } else { Field::default() };
        let usual = Start { field, ..Start::default() };
        let wells = (0..count).map(|player| Well::new(physics, setup.wells.get(player).unwrap_or(&usual)));
        Ok(Self {
            terms: Setup { wells: Vec::new(), ..*setup },
            wells: wells.collect::<Result<_, _>>()?,
            holes,
            aims: [None; 2],
            aims_dropped: 0,
            forfeit: None,
        })
    }

    fn play(&mut self, mv: &Move) -> Result<Vec<Event>, Illegal> {
        let mut events = Vec::new();
        match *mv {
            _ if self.is_over() => self.status().expect_playing()?,
            Move::Tick(_) if self.mode() == Mode::Practice => {
                return Err(Cause::UNAVAILABLE.illegal("Practice has no gravity."));
            }
            Move::Tick(count) => {
                // A well that is left alone fills within minutes, so any count ends soon.
                for _ in 0..count {
                    for player in 0..self.wells.len() {
                        self.work(player, &mut events, &|well, listener| {
                            well.tick(listener);
                            true
                        });
                    }
                    if self.is_over() {
                        break;
                    }
                }
            }
            Move::By(player, _) if player >= self.wells.len() => {
                return Err(Cause::UNAVAILABLE.illegal("Only a battle has a second player."));
            }
            Move::By(player, Deed::Step(step)) => {
                if !self.work(player, &mut events, &|well, listener| well.step(step, listener)) {
                    return Err(Cause::UNREACHABLE.illegal(why_blocked(&self.wells[player], step)));
                }
            }
            Move::By(player, Deed::Place(landing)) => {
                if !self.work(player, &mut events, &|well, listener| well.place(landing, listener)) {
                    return Err(Cause::UNREACHABLE.illegal("Neither the piece in play nor the hold's can get there."));
                }
            }
            Move::By(player, Deed::Aim(aim)) => self.set_aim(player, aim),
            Move::By(player, Deed::Forfeit(ref words)) => self.forfeit = Some((player, text::shorten(words, 160))),
        }
        Ok(events)
    }

    fn status(&self) -> Status {
        let well = &self.wells[0];
        let (lines, points) = (text::count(well.lines(), "line"), text::count(well.score(), "point"));
        match self.mode() {
            _ if !self.is_over() => Status::PLAYING,
            Mode::Battle => self.battle_status(),
            _ if self.forfeit.is_some() => Status::over(State::Lost, format!("Given up after {lines} and {points}.")),
            _ if !self.has_reached_goal() => {
                Status::over(State::Lost, format!("Topped out after {lines} and {points}."))
            }
            Mode::Sprint => Status::over(State::Won, format!("{lines} in {}.", stopwatch(self.ticks(), 2))),
            Mode::Dig => {
                let pieces = text::count(well.pieces(), "piece");
                Status::over(State::Won, format!("Dug out in {}, with {pieces}.", stopwatch(self.ticks(), 2)))
            }
            Mode::Ultra => Status::over(State::Won, format!("Time is up, with {points}.")),
            _ => Status::over(State::Won, format!("{lines}, and {points}.")),
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.is_over() {
            return Vec::new();
        }
        let steps = (0..self.wells.len()).flat_map(|player| Step::NAMED.map(|(step, _)| (player, step)));
        let steps = steps.filter(|&(player, step)| self.wells[player].allows(step));
        let tick = (self.mode() != Mode::Practice).then_some(Move::Tick(1));
        steps.map(|(player, step)| Move::By(player, Deed::Step(step))).chain(tick).collect()
    }

    fn position(&self) -> String {
        position(self)
    }

    /// Moves come too fast to announce.
    fn narrate(&self, _: &Move) -> String {
        String::new()
    }

    fn name_move(mv: &Move) -> String {
        let Move::By(0, Deed::Place(Landing { place, .. })) = mv else { return mv.to_string() };
        match place.cells().map(|(x, _)| x + 1) {
            [left, .., right] if left < right => format!("{} in columns {left}–{right}", place.piece),
            [column, ..] => format!("{} in column {column}", place.piece),
        }
    }

    fn phase(&self, question: Question) -> Option<u64> {
        let phase = if question == Question::Reply { self.aims_dropped } else { self.wells[0].pieces().into() };
        (!self.is_over()).then_some(phase)
    }

    fn merge(earlier: &Move, later: &Move) -> Option<Move> {
        match (earlier, later) {
            (Move::Tick(earlier), Move::Tick(later)) => earlier.checked_add(*later).map(Move::Tick),
            _ => None,
        }
    }

    /// Only what the players see, so that the coach and the bot cannot cheat.
    fn snapshot(&self) -> Option<Setup> {
        let wells = self.wells.iter().map(|well| well.in_view(self.previews())).collect();
        (!self.is_over()).then_some(Setup { seed: 0, wells, ..self.terms })
    }
}

/// Ticks as `1:04.3`, with this many decimals.
pub(crate) fn stopwatch(ticks: u32, decimals: u32) -> String {
    let (seconds, width) = (ticks / TICKS_A_SECOND, decimals as usize);
    let fraction = ticks % TICKS_A_SECOND * 10_u32.pow(decimals) / TICKS_A_SECOND;
    format!("{}:{:02}.{fraction:0width$}", seconds / 60, seconds % 60)
}

/// A line for each well, with its rows from the highest used one down at the end.
pub(crate) fn position(game: &Match) -> String {
    let lines = game.wells().iter().map(|well| {
        let falling = well.falling().map_or("none".into(), |now| now.to_string());
        let next: String = well.next()[..game.previews()].iter().map(|piece| piece.letter()).collect();
        let (held, rows) = (well.held().map_or('-', Piece::letter), Vec::from(*well.field()).join("/"));
        let (lines, score, incoming, tick) = (well.lines(), well.score(), well.incoming(), game.ticks());
        format!("{falling}; hold {held}; next {next}; lines {lines}; score {score}; incoming {incoming}; tick {tick}; {rows}")
    });
    lines.map(|line| line.trim_end_matches([';', ' ']).to_owned()).collect::<Vec<_>>().join("\n")
}
