//! A small game that is broken on purpose, in one way at a time, to show that each check can fail.

use crate::{Subject, checks, golden, reach};
use parlor_core::capability::{Capabilities, Files};
use parlor_core::coach::Hint;
use parlor_core::scene::Target;
use parlor_core::solver::Line;
use parlor_core::*;
use parlor_host::Entry;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};

const SOUND: u8 = 0;
const LATE_RULE_CHANGED: u8 = 1;
const NEVER_ENDS: u8 = 2;
const HINT_GIVES_UP: u8 = 3;
const HINT_IS_ILLEGAL: u8 = 4;
const TARGET_MISSING: u8 = 5;
const EXPORTS_THE_START: u8 = 6;
const EXPORT_ROUNDS: u8 = 7;
const REFUSAL_LEAKS: u8 = 8;
const NOT_REPEATABLE: u8 = 9;
const NO_CAUSE: u8 = 10;
const TARGETS_SHARE_AN_ID: u8 = 11;
const OPENS_ANYTHING: u8 = 12;
const UNDOCUMENTED: u8 = 13;

/// Take one or two from a pile until it is gone.
#[derive(Clone, Default)]
struct Pile<const FLAW: u8>(u32);

#[derive(Clone, Copy)]
struct Take(u32);

impl std::fmt::Display for Take {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Take {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        text.parse().map(Self).map_err(|_| Cause::UNREADABLE_MOVE.illegal("Give a number."))
    }
}

impl<const FLAW: u8> Rules for Pile<FLAW> {
    type Setup = u32;
    type Move = Take;
    type Event = Nothing;

    fn start(&left: &u32) -> Result<Self, Invalid> {
        Ok(Self(left))
    }

    fn play(&mut self, &Take(count): &Take) -> Result<Vec<Nothing>, Illegal> {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        if FLAW != REFUSAL_LEAKS && count > self.0.min(2) {
            return Err(if FLAW == NO_CAUSE {
                Illegal::new("Too many.")
            } else {
                Cause::NOTHING_THERE.illegal("Too many.")
            });
        }
        let extra = match FLAW {
            LATE_RULE_CHANGED => u32::from(self.0 == 5),
            NOT_REPEATABLE => CALLS.fetch_add(1, Ordering::Relaxed) % 2,
            _ => 0,
        };
        self.0 = self.0.saturating_sub(count + extra);
        Ok(Vec::new())
    }

    fn status(&self) -> Status {
        if self.0 == 0 && FLAW != NEVER_ENDS { Status::over(State::Won, "The pile is gone.") } else { Status::PLAYING }
    }

    fn legal_moves(&self) -> Vec<Take> {
        (1..=self.0.min(2)).map(Take).collect()
    }

    fn position(&self) -> String {
        self.0.to_string()
    }
}

impl<const FLAW: u8> Solver<Self> for Pile<FLAW> {
    fn solve(&mut self, pile: &Self, _: &mut dyn Control) -> Result<Line<Take>, Unsolved> {
        Ok(Line::whole(vec![Take(1); pile.0 as usize]))
    }
}

impl<const FLAW: u8> Coach<Self> for Pile<FLAW> {
    fn hint(&mut self, _: &Self, _: &mut dyn Control) -> Result<Hint, Unsolved> {
        let hint = Hint::new(if FLAW == HINT_IS_ILLEGAL { 3 } else { 1 }, "One at a time is safe.", Vec::new());
        if FLAW == HINT_GIVES_UP { Err(Unsolved::Impossible) } else { Ok(hint) }
    }
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
struct Properties {}

impl<const FLAW: u8> Game for Pile<FLAW> {
    type Rules = Self;
    type Coach = Self;
    type Properties = Properties;
    type Method = Nothing;
    type Event = Nothing;

    const INFO: &'static Info = &Info {
        name: "pile",
        tagline: if FLAW == UNDOCUMENTED { "" } else { "Take." },
        rules: &["Take."],
        ..Info::BLANK
    };
    const CAPABILITIES: Capabilities<Self> = Capabilities::NONE.files();

    fn deal(_: &Properties, _: Option<&Component<Self>>, _: &mut Random) -> Result<u32, Invalid> {
        Ok(30)
    }

    fn coach(_: &Properties) -> Self {
        Self(0)
    }

    fn react(game: &mut Component<Self>, gesture: Gesture<'_>) -> Result<(), Refusal> {
        Ok(if let Gesture::Click(count) = gesture { game.play_text(count) } else { Ok(()) }?)
    }

    fn scene(_: &Component<Self>) -> Scene {
        let ids: &[&str] = match FLAW {
            TARGET_MISSING => &["1"],
            TARGETS_SHARE_AN_ID => &["1", "2", "2"],
            _ => &["1", "2"],
        };
        let mut scene = Scene::new(1.0, 1.0);
        scene.targets.extend((0..).zip(ids).map(|(column, &id)| Target::new(id, id, [0.0; 4], (column, 0))));
        scene
    }
}

impl<const FLAW: u8> Files for Pile<FLAW> {
    fn import(text: &str, _: &Properties) -> Result<Imported<Self>, Invalid> {
        let count = text.trim().parse().ok().or((FLAW == OPENS_ANYTHING).then_some(1));
        count.map(Imported::new).ok_or_else(|| Invalid::new("expected a number"))
    }

    fn export(session: &Session<Self>) -> String {
        match FLAW {
            EXPORTS_THE_START => session.setup().to_string(),
            EXPORT_ROUNDS => session.rules().0.next_multiple_of(2).to_string(),
            _ => session.rules().position(),
        }
    }
}

#[track_caller]
fn assert_notices<const FLAW: u8>(check: fn(&Subject)) {
    check(&Subject(Entry::new::<Pile<SOUND>>()));
    let flawed = Subject(Entry::new::<Pile<FLAW>>());
    assert!(catch_unwind(AssertUnwindSafe(|| check(&flawed))).is_err(), "flaw {FLAW} went unnoticed");
}

#[test]
fn the_golden_game_notices_a_change_after_its_twentieth_move_and_a_missing_end() {
    if std::env::var_os("PARLOR_WRITE_GOLDEN").is_some() {
        return golden::the_golden_game_runs_to_its_end_as_it_did(&Subject(Entry::new::<Pile<SOUND>>()));
    }
    assert_notices::<LATE_RULE_CHANGED>(golden::the_golden_game_runs_to_its_end_as_it_did);
    assert_notices::<NEVER_ENDS>(golden::the_golden_game_runs_to_its_end_as_it_did);
}

#[test]
fn a_hint_that_fails_or_cannot_be_played_is_noticed() {
    assert_notices::<HINT_GIVES_UP>(golden::a_hint_can_be_played_where_the_game_can_be_won);
    assert_notices::<HINT_IS_ILLEGAL>(golden::a_hint_can_be_played_where_the_game_can_be_won);
}

#[test]
fn a_move_with_no_target_is_noticed() {
    assert_notices::<TARGET_MISSING>(reach::every_legal_move_can_be_made_through_the_scene);
}

#[test]
fn an_export_that_loses_the_position_is_noticed() {
    assert_notices::<EXPORTS_THE_START>(checks::an_export_in_mid_game_opens_at_the_same_position);
    assert_notices::<EXPORT_ROUNDS>(checks::an_export_in_mid_game_opens_at_the_same_position);
    assert_notices::<OPENS_ANYTHING>(checks::a_games_own_file_opens_again);
}

#[test]
fn broken_rules_scenes_and_descriptions_are_noticed() {
    assert_notices::<REFUSAL_LEAKS>(checks::refused_moves_change_nothing);
    assert_notices::<NOT_REPEATABLE>(checks::undo_and_redo_retrace_the_game);
    assert_notices::<NO_CAUSE>(checks::refusals_and_winners_have_identifiers);
    assert_notices::<TARGETS_SHARE_AN_ID>(checks::scenes_are_sound_and_any_input_is_safe);
    assert_notices::<UNDOCUMENTED>(checks::descriptions_are_complete);
}
