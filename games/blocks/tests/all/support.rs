use parlor_blocks::{Blocks, Physics, Start, Well, WellEvent};
use parlor_core::solver::Unlimited;
use parlor_core::{Component, Input};
use serde_json::Value;
use std::time::Duration;

/// A well with these pieces to come, and these rows from the highest down.
pub fn well(queue: &str, rows: &str) -> Well {
    Well::new(Physics::new(1), &Start::from_text(&format!("queue {queue}\n{}", rows.replace(' ', "\n"))).unwrap())
        .unwrap()
}

/// Takes steps, where a number is that many ticks, and gives the events.
pub fn play(well: &mut Well, steps: &str) -> Vec<WellEvent> {
    let mut events = Vec::new();
    for word in steps.split(' ') {
        match word.parse::<u32>() {
            Ok(ticks) => (0..ticks).for_each(|_| well.tick(&mut |event| events.push(event))),
            Err(_) => _ = well.step(word.parse().unwrap(), &mut |event| events.push(event)),
        }
    }
    events
}

pub fn create(properties: Value) -> Component<Blocks> {
    Component::create(properties.as_object().unwrap(), 5).unwrap()
}

/// A component that runs by a clock of the test's.
pub struct Live {
    pub game: Component<Blocks>,
    now: Duration,
}

impl Live {
    /// Starts the game, and waits out the countdown.
    pub fn new(mut properties: Value) -> Self {
        properties["real_time"] = true.into();
        let mut live = Self::around(create(properties));
        live.tap("hold").wait(91);
        live
    }

    pub fn around(mut game: Component<Blocks>) -> Self {
        game.advance(Duration::ZERO);
        Self { game, now: Duration::ZERO }
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.now += Duration::from_secs(1) / 60;
            self.game.advance(self.now);
            self.game.run_jobs(&mut Unlimited);
        }
        self
    }

    pub fn press(&mut self, action: &str) -> &mut Self {
        self.game.input(&Input::action(action)).unwrap();
        self
    }

    pub fn release(&mut self, action: &str) -> &mut Self {
        self.game.input(&Input::Release { action: action.into() }).unwrap();
        self
    }

    pub fn tap(&mut self, action: &str) -> &mut Self {
        self.press(action).release(action)
    }

    /// The column of the centre of a player's piece.
    pub fn column(&self, player: usize) -> i8 {
        self.game.rules().wells()[player].falling().unwrap().place.x
    }

    pub fn history(&self) -> Vec<String> {
        self.game.session().played().iter().map(ToString::to_string).collect()
    }
}
