//! What both displays show of a well.

use crate::rules::ULTRA_TICKS;
use crate::view::{BEAT, Stage};
use crate::well::Locked;
use crate::{Blocks, controller};
use crate::{Cell, Deed, HEIGHT, Match, Mode, Move, Piece, WIDTH, Well};
use parlor_core::style::Swatch;
use parlor_core::{Component, Rules, text};

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("piece-I", 0x14a9c9, 0x3cd0ee),
    Swatch::new("piece-O", 0xe6b400, 0xf7d548),
    Swatch::new("piece-T", 0x9b4fd1, 0xbb7df0),
    Swatch::new("piece-S", 0x3da848, 0x62d26b),
    Swatch::new("piece-Z", 0xdd4148, 0xf4676c),
    Swatch::new("piece-J", 0x3566d6, 0x5c8cf5),
    Swatch::new("piece-L", 0xe87d1a, 0xf9a145),
    Swatch::new("garbage", 0x8d887d, 0x6f7985),
    Swatch::new("well", 0xfffdf8, 0x0c0f13),
    Swatch::new("grid", 0xe6dfd0, 0x222932),
];

pub(crate) struct Look<'a> {
    pub well: &'a Well,
    pub cells: [[Cell; WIDTH]; HEIGHT],
    pub next: &'a [Piece],
    /// The cells where the hint puts a piece.
    pub hinted: Vec<(i8, i8)>,
    /// In a battle, whose it is, and a mark for each round that is won and each still to win.
    pub name: String,
    pub tally: String,
    pub figures: Vec<(&'static str, String)>,
    /// The last piece, if it did something worth naming, and the words for that, a few letters a line.
    pub feat: Option<Locked>,
    pub praise: Vec<String>,
    /// Words across the well, the first line large.
    pub banner: Vec<String>,
    pub is_out: bool,
}

pub(crate) fn swatch(piece: Piece) -> String {
    format!("piece-{piece}")
}

/// The game on show, which during a replay is an earlier one.
pub(crate) fn shown(game: &Component<Blocks>) -> &Match {
    game.view.replay.as_ref().map_or(game.rules(), |replay| &replay.position)
}

pub(crate) fn looks(game: &Component<Blocks>) -> Vec<Look<'_>> {
    (0..shown(game).wells().len()).map(|player| look(game, player)).collect()
}

fn look(game: &Component<Blocks>, player: usize) -> Look<'_> {
    let (shown, properties) = (shown(game), game.properties());
    let well = &shown.wells()[player];
    let hinted = match game.hint().and_then(|hint| hint.mv.parse().ok()) {
        Some(Move::By(0, Deed::Place(landing))) if player == 0 && game.view.replay.is_none() => {
            landing.place.cells().into()
        }
        _ => Vec::new(),
    };
    let wins = usize::from(shown.wins()[player]);
    let (name, tally) = match shown.mode() {
        Mode::Battle => (
            shown.name(player).into(),
            "●".repeat(wins) + &"○".repeat(usize::from(shown.rounds()).saturating_sub(wins)),
        ),
        _ => Default::default(),
    };
    // It stays through one more piece, so that it can be read at speed.
    let feat = well.feat.filter(|feat| feat.number + 1 >= well.pieces());
    Look {
        well,
        cells: well.snapshot(properties.ghost),
        next: &well.next()[..shown.previews()],
        hinted,
        name,
        tally,
        figures: figures(shown, well),
        praise: feat.map(praise).unwrap_or_default(),
        feat: feat.filter(|feat| feat.number == well.pieces()),
        banner: banner(game, player),
        is_out: shown.is_out(player),
    }
}

fn figures(game: &Match, well: &Well) -> Vec<(&'static str, String)> {
    let lines = game.goal().map_or(well.lines().to_string(), |goal| format!("{}/{goal}", well.lines()));
    let lines = match game.mode() {
        Mode::Dig => ("To dig", well.field().garbage_rows().to_string()),
        _ => ("Lines", lines),
    };
    let last = match game.mode() {
        Mode::Practice => ("Pieces", well.pieces().to_string()),
        Mode::Ultra => ("Time", crate::rules::stopwatch(ULTRA_TICKS.saturating_sub(game.ticks()), 1)),
        _ => ("Time", crate::rules::stopwatch(game.ticks(), 1)),
    };
    vec![("Score", text::grouped(well.score())), ("Level", well.level().to_string()), lines, last]
}

fn praise(Locked { clear, .. }: Locked) -> Vec<String> {
    let name = clear.name().unwrap_or_default();
    let mut words: Vec<_> = name.split_whitespace().map(String::from).collect();
    words.extend(clear.back_to_back.then(|| "B2B".into()));
    words.extend((clear.combo > 0).then(|| format!("Combo {}", clear.combo)));
    words
}

fn banner(game: &Component<Blocks>, player: usize) -> Vec<String> {
    let shown = shown(game);
    let words: &[&str] = match controller::stage(game) {
        _ if shown.is_over() && shown.winner() == Some(player) => &["Winner"],
        _ if shown.is_out(player) && shown.status().state != parlor_core::State::Won => &["Game over"],
        _ if shown.is_out(player) && shown.mode() == Mode::Battle => &["Out"],
        _ if shown.is_over() => &["Finished"],
        _ if game.view.replay.is_some() || game.common_properties().passive || game.is_showing() => &[],
        _ if game.session().is_studying() => &[],
        Stage::Waiting if player == 0 || !game.properties().has_bot() => &["Ready?", "Move to start"],
        Stage::Counting(ticks) => return vec![(ticks / BEAT + 1).min(3).to_string()],
        _ => &[],
    };
    words.iter().map(|&word| word.into()).collect()
}
