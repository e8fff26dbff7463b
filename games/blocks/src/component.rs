//! Properties, methods, events and the default controller.

use crate::controller::{self, duration, show_time};
use crate::view::{COUNTDOWN, Heard, Stage};
use crate::{Blocks, Properties, actions, effects, look, pilot, properties, replay};
use crate::{BlocksCoach, Dealing, Deed, Match, Mode, Move, Setup, Start, VISIBLE, field, notation, scene, sound};
use parlor_core::capability::{Audible, Capabilities, Files, Raced, Timed};
use parlor_core::panel::{Button, Fact};
use parlor_core::property::Bounded;
use parlor_core::sound::Cue;
use parlor_core::two_players::Seat;
use parlor_core::{
    Change, Component, Game, Gesture, Imported, Info, Invalid, Random, Refusal, Rules, Scene, Score, Session, State,
    Variant,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::time::Duration;

/// The falling-block game's own methods.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Method {
    /// A well's 40 rows from the top: `.` is empty, a capital a landed piece, a small letter the falling piece, `:`
    /// its ghost and `G` garbage.
    #[schemars(extend("x-result" = { "type": "array", "items": { "type": "string" } }))]
    Snapshot {
        /// 1 or 2. Without it, 1.
        player: Option<Bounded<1, 2>>,
    },
    /// Shows the game so far again, as it was played. It needs `real_time`.
    Replay {},
}

/// What its view reports, beside the common events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub enum ViewEvent {}

impl Game for Blocks {
    type Rules = Match;
    type Coach = BlocksCoach;
    type Properties = Properties;
    type Method = Method;
    type Event = ViewEvent;

    const INFO: &'static Info = &Info {
        name: "blocks",
        title: "Falling Blocks",
        tagline: "Fill rows before the well fills up.",
        rules: &[
            "Steer and turn each falling piece. A full row disappears, and the game is over when the stack reaches \
             the top. A piece that has landed can still be moved for half a second. The hold keeps one for later.",
            "Four rows at once score best, and so do T-spins: turning a T into a gap with three corners filled. \
             Those in a row are back-to-back (B2B), and any clears with one piece after another are a combo.",
            "In a battle, clears send rows of garbage to the other well. They wait in the red bar, where a clear of \
             your own cancels them, and rise when a piece clears nothing. New game has the modes and the bot.",
            "Faults are the keys that you pressed beyond the fewest that put a piece in its place. Holding a key to \
             the wall is one press, and a piece that you lowered is not judged.",
        ],
        tip: "Move the piece to start. Steer and turn it with the keys or buttons, and fill whole rows.",
        new_game_choices: &["mode", "start_level", "opponent", "bot_level"],
        race_choices: &[("mode", &["sprint", "dig"])],
        typing: "Type steps, such as: left left cw drop. Also right, ccw, 180, down, sonic, hold, far_left, far_right, \
                 tick 60",
        reflexes: true,
        sounds: sound::NAMES,
        engine: Some("TBP"),
        model_properties: properties::MODEL,
        actions: actions::ACTIONS,
        extension: "fumen",
        palette: look::PALETTE,
        sheet: scene::SHEET,
        ..Info::BLANK
    };
    const CAPABILITIES: Capabilities<Self> = Capabilities::NONE.timed().audible().files().raced().learnable();

    fn deal(
        properties: &Properties,
        previous: Option<&Component<Self>>,
        random: &mut Random,
    ) -> Result<Setup, Invalid> {
        let terms = |it: &Properties| (it.mode, it.opponent, it.bot_level, it.bot_pace, it.rounds);
        let same_match = previous.filter(|previous| terms(previous.properties()) == terms(properties));
        let wins = same_match.map(|previous| previous.rules().wins());
        let undecided = wins.filter(|wins| wins.iter().all(|&wins| u32::from(wins) < properties.rounds.get()));
        Ok(Setup { seed: random.seed() as u32, wins: undecided.unwrap_or_default(), ..setup_for(properties) })
    }

    fn coach(properties: &Properties) -> BlocksCoach {
        BlocksCoach::new(properties.bot_level, duration(properties.bot_ticks().min(45)) / 3)
    }

    fn adopt(properties: &mut Properties, setup: &Setup) -> Result<(), Invalid> {
        (properties.mode, properties.randomizer, properties.hold) = (setup.mode, setup.randomizer, setup.hold);
        properties.opponent = if setup.bot { Seat::Computer } else { Seat::Person };
        properties.previews = Bounded::new(setup.previews.into())?;
        properties.start_level = Bounded::new(setup.start_level.into())?;
        properties.rounds = Bounded::new(setup.rounds.into())?;
        Ok(())
    }

    fn call(game: &mut Component<Self>, method: Method) -> Result<Value, Refusal> {
        match method {
            Method::Snapshot { player } => {
                let well = game.rules().wells().get(player.map_or(0, |player| player.get() as usize - 1));
                let well = well.ok_or_else(|| Invalid::new("player: only a battle has a second one"))?;
                return Ok(field::written(&well.snapshot(game.properties().ghost)).into());
            }
            Method::Replay {} if !game.common_properties().real_time => Err(Invalid::new("a replay needs real_time"))?,
            Method::Replay {} => replay::start(game)?,
        }
        Ok(Value::Null)
    }

    fn react(game: &mut Component<Self>, gesture: Gesture<'_>) -> Result<(), Refusal> {
        controller::react(game, gesture)
    }

    /// A line may hold several steps.
    fn command(game: &mut Component<Self>, line: &str) -> Result<(), Refusal> {
        if line.split_whitespace().any(|word| word.parse::<crate::Step>().is_err()) {
            return Ok(game.play_text(line)?);
        }
        Ok(line.split_whitespace().try_for_each(|word| game.play_text(word))?)
    }

    fn changed(game: &mut Component<Self>, change: Change) {
        game.view.replay = None;
        let is_move = matches!(change, Change::Played | Change::Followed);
        if is_move {
            if game.properties().has_bot() {
                pilot::steer(game);
            }
            effects::follow(game);
        } else {
            game.view.heard = Heard::of(game.rules());
            game.view.finesse.end_piece(None);
        }
        if change == Change::Started {
            game.view.finesse = Default::default();
        }
        if game.view.stage != Stage::Waiting && (game.is_showing() || !is_move) {
            game.view.stage = COUNTDOWN;
        }
        show_time(game);
    }

    fn scene(game: &Component<Self>) -> Scene {
        scene::draw(game)
    }

    fn text(game: &Component<Self>) -> String {
        let well = |look: &look::Look<'_>| {
            let rows = field::written(&look.cells[..VISIBLE + 2]).join("\n");
            let next: String = look.next.iter().map(|piece| piece.letter()).collect();
            let held = look.well.held().map_or("nothing".into(), |piece| piece.to_string());
            let figures: String = look.figures.iter().map(|(label, value)| format!(" {label} {value}.")).collect();
            format!("{rows}\nNext {next}. Holding {held}.{figures}")
        };
        look::looks(game).iter().map(well).collect::<Vec<_>>().join("\n\n")
    }

    fn facts(game: &Component<Self>) -> Vec<Fact> {
        let (shown, speed) = (look::shown(game), game.view.replay.as_ref().map(|replay| replay.speed));
        let (well, [own, other]) = (&shown.wells()[0], shown.wins());
        let mut facts = Vec::from_iter(speed.map(|speed| Fact::new("Replay", format!("{speed}×"))));
        if shown.mode() == Mode::Battle {
            facts.push(Fact::new("Rounds", format!("{own}–{other}")));
        } else {
            facts.extend([Fact::new("Pieces", well.pieces()), Fact::new("Attack", well.attack())]);
        }
        if shown.mode() != Mode::Practice {
            let pace = f64::from(well.pieces()) / duration(shown.ticks()).as_secs_f64().max(1.0);
            facts.push(Fact::new("Pieces/s", format!("{pace:.2}")));
        }
        facts.push(Fact::new("Faults", game.view.finesse.faults));
        facts
    }

    fn buttons(game: &Component<Self>) -> Vec<Button> {
        let (properties, is_replay) = (game.properties(), game.view.replay.is_some());
        let keypad = actions::keypad(properties.hold).filter(|_| !game.shares_keyboard());
        let replay = Button::new("replay", if is_replay { "End the replay" } else { "Replay" }).afterwards();
        // Beside the steering buttons of a game under way, it would be hit by mistake.
        let retry = game.rules().is_over().then(|| Button::new("retry", "Retry at once").afterwards());
        keypad.chain([Button::new("mute", "Mute").switch(properties.muted), replay]).chain(retry).collect()
    }

    fn kind(game: &Component<Self>) -> Variant {
        let properties = game.properties();
        let (level, pace, start) =
            (properties.bot_level.get(), properties.bot_pace.get(), properties.start_level.get());
        let (mode, dealing) = (format!("{:?}", properties.mode), format!("{:?}", properties.randomizer));
        let base = match properties.has_bot() {
            true => Variant::new(format!("bot-{level}+pace-{pace}"), format!("Bot {level} at {pace}")),
            false => Variant::new(mode.to_ascii_lowercase(), mode),
        };
        let id = dealing.to_ascii_lowercase();
        let words = if properties.randomizer == Dealing::Uniform { id.clone() } else { id.to_ascii_uppercase() };
        base.with_if(start > 1, &format!("level-{start}"), &format!(", level {start}")).with_if(
            properties.randomizer != Dealing::Bag,
            &id,
            &format!(", {words}"),
        )
    }

    fn result(game: &Component<Self>) -> (State, Option<Score>) {
        let (rules, state) = (game.rules(), game.rules().status().state);
        match rules.mode() {
            Mode::Battle if game.properties().has_bot() && rules.winner() == Some(1) => (State::Lost, None),
            Mode::Sprint | Mode::Dig if state == State::Won => {
                (state, Some(Score::Milliseconds(duration(rules.ticks()).as_millis() as u64)))
            }
            Mode::Marathon | Mode::Ultra => (state, Some(Score::Points(rules.wells()[0].score() as i64))),
            _ => (state, None),
        }
    }
}

impl Timed for Blocks {
    fn pulse_every(game: &Component<Self>) -> Option<Duration> {
        controller::pulse_every(game)
    }

    fn pulse(game: &mut Component<Self>) {
        controller::pulse(game);
    }

    fn replay_time(mv: &Move) -> Option<Duration> {
        match mv {
            Move::Tick(count) => Some(Duration::from_secs(1) * *count / crate::TICKS_A_SECOND),
            Move::By(0, Deed::Place(_)) => None,
            _ => Some(Duration::ZERO),
        }
    }

    fn paused(game: &mut Component<Self>) {
        game.view.held = Default::default();
        if game.view.stage != Stage::Waiting || game.rules().ticks() > 0 {
            game.view.stage = COUNTDOWN;
        }
    }

    fn shares_keyboard(game: &Component<Self>) -> bool {
        game.rules().mode() == Mode::Battle && !game.properties().has_bot()
    }

    fn allows_undo(game: &Component<Self>) -> bool {
        game.rules().mode() == Mode::Practice
    }

    fn bot_to_move(game: &Component<Self>) -> bool {
        game.properties().has_bot() && game.rules().ticks() > 0 && game.rules().aim(1).is_none()
    }
}

impl Audible for Blocks {
    fn sound(name: &str) -> Option<Vec<i16>> {
        sound::samples(name)
    }

    fn music(game: &Component<Self>) -> Option<Cue> {
        let is_under_way = !game.session().played().is_empty() && !game.rules().is_over() && game.view.replay.is_none();
        let is_wanted = is_under_way && game.properties().music && game.common_properties().real_time;
        game.properties().loudness().filter(|_| is_wanted).map(|volume| Cue::new("music", 0.6 * volume))
    }
}

impl Raced for Blocks {
    fn progress(game: &Match) -> f32 {
        game.progress()
    }

    fn is_shortcut(mv: &Move) -> bool {
        !matches!(mv, Move::Tick(_) | Move::By(_, Deed::Step(_)))
    }
}

impl Files for Blocks {
    fn import(text: &str, properties: &Properties) -> Result<Imported<Match>, Invalid> {
        if text.trim().is_empty() {
            return Err(Invalid::new("there is no fumen or field here"));
        }
        let start = Start::from_text(text)?;
        let hold = properties.hold || start.held.is_some();
        let mut imported =
            Imported::new(Setup { mode: Mode::Practice, hold, wells: vec![start], ..setup_for(properties) });
        imported.remark = notation::has_several(text).then(|| "The text holds more fumens; this is the first.".into());
        Ok(imported)
    }

    fn export(session: &Session<Match>) -> String {
        notation::write(&session.rules().wells()[0].in_view(session.rules().previews()))
    }
}

fn setup_for(properties: &Properties) -> Setup {
    Setup {
        mode: properties.mode,
        randomizer: properties.randomizer,
        previews: properties.previews.get() as u8,
        hold: properties.hold,
        start_level: properties.start_level.get() as u8,
        bot: properties.opponent == Seat::Computer,
        rounds: properties.rounds.get() as u8,
        ..Setup::default()
    }
}
