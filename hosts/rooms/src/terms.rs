//! What a room is for: its game, its options and its clocks.

use parlor_core::property::as_typed;
use parlor_core::{Cause, Info, Invalid, from_json, text};
use parlor_host::Catalogue;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The most minutes for a game, and the most seconds for a move.
const MAX_TIME: u32 = 180;
/// A start position and added pieces fit in a tenth of this.
const MAX_PROPERTIES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub game: String,
    pub properties: Map<String, Value>,
    /// Each side's time, or 0 for no clocks.
    pub minutes: u32,
    /// The seconds that each move adds.
    pub increment: u32,
}

/// The start of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    /// A save with no moves.
    pub save: Value,
    /// Counted from 1970-01-01.
    pub day: u32,
}

fn take_time(properties: &mut Map<String, Value>, name: &str) -> Result<u32, Invalid> {
    let time = properties.shift_remove(name).map_or(Ok(0), from_json).ok().filter(|&time| time <= MAX_TIME);
    time.ok_or_else(|| Cause::BAD_VALUE.invalid(format!("{name}: expected a whole number from 0 to {MAX_TIME}")))
}

fn check_race(info: &Info, properties: &mut Map<String, Value>) -> Result<(), Invalid> {
    for (name, value) in &*properties {
        let Some((_, allowed)) = info.race_choices.iter().find(|(choice, _)| choice == name) else {
            let names: Vec<_> = info.race_choices.iter().map(|&(name, _)| name).collect();
            let (name, names) = (text::quote(name), if names.is_empty() { "none".into() } else { names.join(", ") });
            return Err(Cause::UNKNOWN_NAME.invalid(format!("a race has no property {name}; it has {names}")));
        };
        if !allowed.is_empty() && !allowed.contains(&as_typed(value).as_str()) {
            return Err(Cause::BAD_VALUE.invalid(format!("{name}: a race takes {}", allowed.join(", "))));
        }
    }
    for &(name, allowed) in info.race_choices {
        if let Some(&default) = allowed.first() {
            properties.entry(name).or_insert_with(|| default.parse::<u32>().map_or(default.into(), Value::from));
        }
    }
    Ok(())
}

impl Terms {
    /// Checks what a stranger asks for. The room keeps the clocks, so `minutes` and `increment` work in every game
    /// for two, and the game itself is dealt without them.
    pub fn new(catalogue: &Catalogue, game: &str, mut properties: Map<String, Value>) -> Result<Self, Invalid> {
        let info = catalogue.find(game)?.info();
        if Value::from(properties.clone()).to_string().len() > MAX_PROPERTIES {
            return Err(Cause::OVER_LIMIT.invalid(format!("the properties have at most {MAX_PROPERTIES} bytes")));
        }
        if info.sides.is_empty() {
            check_race(info, &mut properties)?;
        }
        let (minutes, increment) = (take_time(&mut properties, "minutes")?, take_time(&mut properties, "increment")?);
        for side in info.sides.iter().map(|side| side.to_ascii_lowercase()) {
            if properties.insert(side.clone(), "person".into()).is_some_and(|seat| seat != "person") {
                return Err(Cause::BAD_VALUE.invalid(format!("{side}: a room has no computer player")));
            }
        }
        if let Some(name) = ["live_outlook", "passive"].into_iter().find(|&name| properties.contains_key(name)) {
            return Err(Cause::UNAVAILABLE.invalid(format!("{name}: that is off in a room")));
        }
        Ok(Self { game: game.into(), properties, minutes, increment })
    }

    pub fn deal(&self, catalogue: &Catalogue, seed: u64, day: u32) -> Result<Deal, Invalid> {
        let game = catalogue.find(&self.game)?;
        let component = game.create(&self.properties, seed)?;
        let (panel, has_sides) = (component.panel(), !component.info().sides.is_empty());
        let save = component.save();
        if panel.status.is_over() || has_sides && game.referee(&save)?.to_move().is_none() {
            return Err(Cause::GAME_OVER.invalid("nobody can move in this position"));
        }
        Ok(Deal { save: save.to_json(), day })
    }

    /// Each side's time in milliseconds, if there are clocks.
    pub(crate) fn allowance(&self) -> Option<u64> {
        (self.minutes > 0).then_some(u64::from(self.minutes) * 60_000)
    }
}
