//! Properties and the controller.

use crate::rules::{Grid, SIDES, Setup};
use crate::{Properties, TicTacToe, TicTacToeCoach, board, notation};
use parlor_core::capability::{Capabilities, Files, Seated};
use parlor_core::panel::Fact;
use parlor_core::property::Bounded;
use parlor_core::two_players::Seats;
use parlor_core::{
    Component, Game, Gesture, Imported, Info, Invalid, Nothing, Random, Refusal, Rules, Scene, Session, Variant,
};

impl Game for TicTacToe {
    type Rules = Grid;
    type Coach = TicTacToeCoach;
    type Properties = Properties;
    type Method = Nothing;
    type Event = Nothing;

    const INFO: &'static Info = &Info {
        name: "tictactoe",
        title: "Tic-tac-toe",
        tagline: "Three in a row, or five on a larger board.",
        rules: &[
            "X and O take turns to mark an empty square. The first to have three in a row, across, down or diagonally, \
             wins. The options have larger boards, with up to five in a row.",
            "With the outlook on, the coach labels the empty squares: a win, a draw or a loss, and in how many moves.",
        ],
        tip: "Pick an empty square to mark it.",
        new_game_choices: &["x", "o", "level", "size", "run"],
        typing: "Name a square by its column and its row from the top, such as: b2",
        sides: &SIDES,
        model_properties: &["size", "run"],
        palette: board::PALETTE,
        grid: true,
        ..Info::BLANK
    };
    const CAPABILITIES: Capabilities<Self> = Capabilities::NONE.seated().files().learnable();

    fn deal(properties: &Properties, _: Option<&Component<Self>>, _: &mut Random) -> Result<Setup, Invalid> {
        Ok(Setup::empty(properties.size.get() as usize, properties.run.get() as usize))
    }

    /// A new size brings the row that makes a fair game on it, and a longer row brings a board that it fits.
    fn reconcile(new: &mut Properties, old: &Properties) {
        if new.size != old.size && new.run == old.run {
            new.run = Bounded::nearest(if new.size.get() < 7 { new.size.get().min(4) } else { 5 });
        } else if new.run != old.run {
            new.size = Bounded::nearest(new.size.get().max(new.run.get()));
        }
    }

    fn adopt(properties: &mut Properties, setup: &Setup) -> Result<(), Invalid> {
        (properties.size, properties.run) = (Bounded::new(Grid::start(setup)?.size)?, Bounded::new(setup.run)?);
        Ok(())
    }

    fn coach(properties: &Properties) -> TicTacToeCoach {
        TicTacToeCoach::new(properties.level)
    }

    fn react(game: &mut Component<Self>, gesture: Gesture<'_>) -> Result<(), Refusal> {
        if let Gesture::Click(square) = gesture {
            game.play_text(square)?;
        }
        Ok(())
    }

    fn scene(game: &Component<Self>) -> Scene {
        board::view(game).scene()
    }

    fn text(game: &Component<Self>) -> String {
        board::view(game).text()
    }

    fn facts(game: &Component<Self>) -> Vec<Fact> {
        vec![Fact::new("In a row", game.rules().run)]
    }

    fn kind(game: &Component<Self>) -> Variant {
        let Grid { size, run, .. } = game.rules();
        let (id, words) = (format!("run-{run}+size-{size}"), format!(", {run} on {size}×{size}"));
        Variant::of_seats(<Self as Seated>::seats(game.properties())).with_if(*size != 3, &id, &words)
    }
}

impl Seated for TicTacToe {
    fn seats(properties: &Properties) -> Seats {
        Seats::new(properties.x, properties.o, properties.level)
    }
}

impl Files for TicTacToe {
    fn import(file: &str, _: &Properties) -> Result<Imported<Grid>, Invalid> {
        notation::read_file(file).map(Imported::new)
    }

    fn export(session: &Session<Grid>) -> String {
        notation::write_file(session.rules())
    }
}
