//! Methods and events.

use crate::Pentomino;
use crate::controller::clear;
use crate::controller::{self, Spot};
use crate::{
    Board, DrawMode, Move, PentominoCoach, Picture, Piece, Placement, Preset, Properties, Puzzle, Setup, Square,
    notation, presets, scene, words,
};
use parlor_core::capability::{Capabilities, Files, Raced};
use parlor_core::job::Question;
use parlor_core::panel::{Button, Fact};
use parlor_core::property::Bounded;
use parlor_core::{
    Change, Component, Game, Gesture, Imported, Info, Invalid, Random, Refusal, Rules, Scene, Session, Variant,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

fn job_result() -> Value {
    json!({ "type": "object", "properties": { "job": { "type": "integer" } }, "required": ["job"] })
}

/// The pentomino component's own methods.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Method {
    /// Lays an unused piece with its primary square, the top one of its leftmost column, on a square.
    AddShape {
        /// Which piece.
        shape: Piece,
        /// How it lies, from 0 to 7, and round again past the piece's last.
        orientation: Bounded<0, 7>,
        /// The column, from 0.
        x: i64,
        /// The row, from 0.
        y: i64,
    },
    /// Takes off the piece that covers a square.
    RemoveShape {
        /// The column, from 0.
        x: i64,
        /// The row, from 0.
        y: i64,
    },
    /// Takes off every piece that is not fixed.
    Clear {},
    /// Clears the board and searches for the first solution.
    #[schemars(extend("x-result" = job_result()))]
    Solve {},
    /// Searches on: around the pieces placed by hand, from where a search was aborted, or for the next solution.
    #[schemars(extend("x-result" = job_result()))]
    Continue {},
}

/// What the pentomino view reports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ViewEvent {
    /// The player clicked a square of the board.
    #[non_exhaustive]
    Board {
        /// Its column, from 0.
        x: i32,
        /// Its row, from 0.
        y: i32,
    },
    /// The player clicked the piece that is drawn alone.
    #[non_exhaustive]
    Piece {
        /// Which one it is.
        shape: Piece,
        /// How it lies.
        orientation: u8,
    },
}

impl Game for Pentomino {
    type Rules = Puzzle;
    type Coach = PentominoCoach;
    type Properties = Properties;
    type Method = Method;
    type Event = ViewEvent;

    const INFO: &'static Info = &Info {
        name: "pentomino",
        title: "Pentominoes",
        tagline: "Twelve pieces, sixty squares, no gaps.",
        rules: &[
            "Fill the board with the twelve pieces. Each may be turned and flipped, and none may overlap another.",
            "Drag a piece from the tray, or pick it and then a square; a preview shows where it will land. Rotate or \
             flip it while you hold it. A piece on the board can be moved, or put back in the tray.",
            "The outlook counts the solutions that remain. Show solution searches on from your pieces, and on a full \
             board finds the next solution. The options have other boards, and challenges with exactly one solution.",
        ],
        tip: "Drag a piece from the tray onto the board, or pick it and then a square. \
              Rotate or flip it while you hold it.",
        new_game_choices: &["board", "challenge"],
        race_choices: &[
            ("board", &["6x10", "5x12", "4x15"]),
            ("challenge", &["easy", "medium", "hard", "expert", "off"]),
        ],
        typing: "Type a piece, its orientation and the square for its @, such as F3 c2, or its five squares. \
                 show F draws the orientations. Also: remove F, move F3 c2, clear, continue.",
        model_properties: &["board", "board_width", "board_height", "challenge"],
        actions: controller::ACTIONS,
        palette: scene::PALETTE,
        sheet: scene::SHEET,
        ..Info::BLANK
    };
    const CAPABILITIES: Capabilities<Self> = Capabilities::NONE.files().raced().learnable();

    fn deal(
        properties: &Properties,
        previous: Option<&Component<Self>>,
        random: &mut Random,
    ) -> Result<Setup, Invalid> {
        let own = previous.filter(|_| properties.board == Preset::Custom).map(|game| *game.rules().board());
        let rectangle =
            Board::rectangle(properties.board_width.get() as usize, properties.board_height.get() as usize)?;
        let board = properties.board.board().or(own).unwrap_or(rectangle);
        Ok(Setup::new(&board, &properties.challenge.deal(&board, random)))
    }

    fn coach(properties: &Properties) -> PentominoCoach {
        PentominoCoach::new(properties)
    }

    fn adopt(properties: &mut Properties, setup: &Setup) -> Result<(), Invalid> {
        Puzzle::start(setup).map(|puzzle| properties.adopt(puzzle.board()))
    }

    fn reconcile(properties: &mut Properties, old: &Properties) {
        properties.reconcile(old);
    }

    fn call(game: &mut Component<Self>, method: Method) -> Result<Value, Refusal> {
        match method {
            Method::AddShape { shape, orientation, x, y } => {
                let orientation = orientation.get() % u32::from(shape.orientations());
                game.play(Move::Place(Placement::new(shape, orientation, Square::new(x, y))?))?;
            }
            Method::RemoveShape { x, y } => game.play(Move::Remove(game.rules().piece_at(Square::new(x, y))?))?,
            Method::Clear {} => clear(game)?,
            Method::Solve {} => return Ok(clear(game).map(|()| game.job(Question::Solve))?),
            Method::Continue {} => return Ok(game.job(Question::Solve)),
        }
        Ok(Value::Null)
    }

    fn click_event(game: &Component<Self>, target: &str) -> Option<ViewEvent> {
        let (shape, orientation) = game.properties().lone_piece();
        match Spot::of(target) {
            Some(Spot::Square(square)) => Some(ViewEvent::Board { x: square.x.into(), y: square.y.into() }),
            Some(Spot::Tray(_)) => None,
            None => Some(ViewEvent::Piece { shape, orientation }),
        }
    }

    fn react(game: &mut Component<Self>, gesture: Gesture<'_>) -> Result<(), Refusal> {
        controller::react(game, gesture)
    }

    fn command(game: &mut Component<Self>, line: &str) -> Result<(), Refusal> {
        match line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["continue"] => _ = game.ask(Question::Solve),
            ["show", piece] => game.view.on_show = Some(piece.parse()?),
            _ => game.play_text(line)?,
        }
        Ok(())
    }

    fn changed(game: &mut Component<Self>, change: Change) {
        if change == Change::Started {
            game.view = Self::default();
        }
        game.view.on_show = None;
        for placement in game.rules().placements().collect::<Vec<_>>() {
            game.view.orientations[placement.piece as usize] = placement.orientation;
        }
    }

    fn scene(game: &Component<Self>) -> Scene {
        scene::draw(game)
    }

    fn text(game: &Component<Self>) -> String {
        words::describe(game)
    }

    fn facts(game: &Component<Self>) -> Vec<Fact> {
        let (piece, orientation) = game.properties().lone_piece();
        if game.properties().draw_mode == DrawMode::Piece {
            return vec![Fact::new("Piece", piece), Fact::new("Orientation", orientation)];
        }
        let placed = Fact::new("Placed", format!("{} of 12", game.rules().placements().count()));
        match game.rules().board().area() {
            Board::AREA => vec![placed],
            area => vec![placed, Fact::new("Squares", format!("{area}, not 60"))],
        }
    }

    fn buttons(game: &Component<Self>) -> Vec<Button> {
        controller::buttons(game)
    }

    fn kind(game: &Component<Self>) -> Variant {
        let left = Piece::ALL.len() - game.rules().fixed().len();
        let (id, words) = (format!("left-{left}"), format!(", {left} to place"));
        presets::kind(game.rules().board()).with_if(left < Piece::ALL.len(), &id, &words)
    }
}

impl Raced for Pentomino {
    fn progress(puzzle: &Puzzle) -> f32 {
        puzzle.movable().count() as f32 / (Piece::ALL.len() - puzzle.fixed().len()).max(1) as f32
    }

    fn is_shortcut(mv: &Move) -> bool {
        matches!(mv, Move::Search(_))
    }
}

impl Files for Pentomino {
    fn import(file: &str, _: &Properties) -> Result<Imported<Puzzle>, Invalid> {
        let Picture { board, fixed, loose } = Picture::read(file)?;
        let mut imported = Imported::new(Setup::new(&board, &fixed));
        imported.moves = loose.into_iter().map(Move::Place).collect();
        imported.remark = board.flaw();
        Ok(imported)
    }

    fn export(session: &Session<Puzzle>) -> String {
        let puzzle = session.rules();
        notation::rows(puzzle.board(), puzzle.fixed(), &puzzle.movable().collect::<Vec<_>>()).join("\n") + "\n"
    }
}
