//! The rules as Parlor asks for them. `table.rs` moves the cards.

use crate::solver;
use crate::table::MAX_LULL;
use crate::{Event, Move, Setup, Table};
use parlor_core::{Illegal, Invalid, Rules, State, Status, text};

impl Rules for Table {
    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        let Setup { draw, passes, scoring, .. } = *setup;
        if ![1, 3].contains(&draw) {
            return Err(Invalid::new(format!("expected 1 or 3, not {draw}")).at("draw"));
        }
        if passes == Some(0) {
            return Err(Invalid::new("expected at least 1").at("passes"));
        }
        let score = scoring.opening(setup.carried, setup.layout.cards_home());
        Ok(Self {
            layout: setup.layout.clone(),
            draw,
            passes,
            scoring,
            pass: 1,
            score,
            moves_made: 0,
            lull: Vec::new(),
        })
    }

    fn play(&mut self, &mv: &Move) -> Result<Vec<Event>, Illegal> {
        self.status().expect_playing()?;
        self.check(mv)?;
        let events = self.events(mv);
        if self.is_progress(mv) {
            self.lull.clear();
        } else {
            self.lull.drain(..self.lull.len().saturating_sub(MAX_LULL - 1));
            self.lull.push((mv, self.layout.turned, self.pass));
        }
        self.apply(mv);
        Ok(events)
    }

    fn status(&self) -> Status {
        if self.is_won() {
            Status::over(State::Won, format!("All the cards are home after {}.", text::count(self.moves_made, "move")))
        } else if solver::is_stuck(self) {
            Status::over(State::Lost, "The game is lost: no move or turn of the stock leads anywhere.")
        } else {
            Status::PLAYING
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.status().is_over() { Vec::new() } else { self.possible_moves() }
    }

    fn position(&self) -> String {
        self.layout.to_string()
    }

    fn read_move(&self, typed: &str) -> Result<Move, Illegal> {
        crate::notation::read_typed(self, typed)
    }

    fn narrate(&self, &mv: &Move) -> String {
        self.describe(mv)
    }

    fn name_move(&mv: &Move) -> String {
        mv.name()
    }
}
