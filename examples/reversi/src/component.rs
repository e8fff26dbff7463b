//! The properties, the drawing, and what the shared search needs in order to play and to coach.

use crate::rules::{Board, Move, SIDES, bit};
use parlor_core::capability::{Capabilities, Seated};
use parlor_core::coach::Hint;
use parlor_core::grid::{Cell, Glyph, GridView, Token};
use parlor_core::panel::Fact;
use parlor_core::style::Swatch;
use parlor_core::terminal::{Canvas, Size, TerminalView};
use parlor_core::two_players::{Level, Seat, Seats, Side};
use parlor_core::{
    Change, Component, Control, Game, Gesture, Info, Invalid, Nothing, Random, Refusal, Rules, Scene, Unsolved,
};
use parlor_search::{Adviser, Contest, Findings, Limits, Position, Score, Tension, WIN, scramble};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Reversi as a component.
#[derive(Default)]
pub struct Reversi;

/// The options.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Properties {
    /// # Black
    /// Who plays Black, the side that moves first.
    pub black: Seat,
    /// # White
    /// Who plays White.
    pub white: Seat,
    /// # Level
    /// How well the computer plays.
    pub level: Level,
}

impl Game for Reversi {
    type Rules = Board;
    type Coach = Adviser<Board>;
    type Properties = Properties;
    type Method = Nothing;
    type Event = Nothing;

    const INFO: &'static Info = &Info {
        name: "reversi",
        title: "Reversi",
        tagline: "Outflank the other side's discs, and turn them over.",
        rules: &[
            "Put a disc so that it traps a straight run of the other side's against one of your own. That run turns over.",
            "A side with no move passes. When neither can move, the side with more discs wins.",
        ],
        typing: "Name a square by its column and its row from the top, such as: d3",
        sides: &SIDES,
        grid: true,
        palette: &[
            Swatch::new("felt", 0x3d9970, 0x2f7d5b),
            Swatch::new("black", 0x16191d, 0x0b0d10),
            Swatch::new("white", 0xfffdf8, 0xf1eee7),
        ],
        ..Info::BLANK
    };
    const CAPABILITIES: Capabilities<Self> = Capabilities::NONE.seated();

    fn deal(_: &Properties, _: Option<&Component<Self>>, _: &mut Random) -> Result<(), Invalid> {
        Ok(())
    }

    fn coach(properties: &Properties) -> Adviser<Board> {
        Adviser::new(properties.level)
    }

    fn react(game: &mut Component<Self>, gesture: Gesture<'_>) -> Result<(), Refusal> {
        if let Gesture::Click(square) = gesture {
            game.play_text(square)?;
        }
        Ok(())
    }

    /// Nobody should have to ask for a pass.
    fn changed(game: &mut Component<Self>, change: Change) {
        if change != Change::Travelled && game.rules().legal_moves() == [Move::Pass] {
            game.play_joined(Move::Pass).expect("it is the one legal move");
        }
    }

    fn scene(game: &Component<Self>) -> Scene {
        view(game).scene()
    }

    fn text(game: &Component<Self>) -> String {
        view(game).text()
    }

    fn facts(game: &Component<Self>) -> Vec<Fact> {
        Side::BOTH.map(|side| Fact::new(SIDES[side.index()], game.rules().discs_of(side).count_ones())).into()
    }
}

impl Seated for Reversi {
    fn seats(properties: &Properties) -> Seats {
        Seats::new(properties.black, properties.white, properties.level)
    }
}

const DISCS: [Token; 2] =
    [Token::new(Glyph::Disc, "black", 'X', "Black"), Token::new(Glyph::Disc, "white", 'O', "White")];

fn view(game: &Component<Reversi>) -> GridView {
    let board = game.rules();
    let playable = if game.is_computers_turn() { 0 } else { board.playable() };
    let view = game.grid_view(8, 8, |place| {
        let owner = Side::BOTH.into_iter().find(|&side| board.discs_of(side) & bit(place) != 0);
        let is_playable = playable & bit(place) != 0;
        Cell::new(owner.map(|side| DISCS[side.index()]))
            .dotted(is_playable)
            .preview(is_playable.then_some(DISCS[board.turn().index()]))
            .last(board.last == Some(place))
    });
    view.on("felt")
}

impl TerminalView for Reversi {
    fn least_size(game: &Component<Self>) -> Size {
        view(game).least_size()
    }

    fn draw(game: &Component<Self>, canvas: &mut Canvas<'_>) {
        view(game).draw(canvas);
    }
}

const CORNERS: u64 = 0x8100_0000_0000_0081;

/// A corner can never be turned, and a disc diagonally next to an empty one tends to give it away. Otherwise, the
/// side with more moves to choose from stands better.
fn standing(board: &Board) -> Score {
    let ([own, other], count) = (board.discs, |discs: u64| discs.count_ones() as Score);
    let open = CORNERS & !(own | other);
    let risky = (open & 1) << 9 | (open & 1 << 7) << 7 | (open & 1 << 56) >> 7 | (open & 1 << 63) >> 9;
    80 * count(own & CORNERS) - 35 * count(own & risky) + 6 * count(board.playable())
}

impl Position for Board {
    type Move = Move;

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend(self.legal_moves());
    }

    fn after(&self, mv: Move) -> Self {
        Board::after(self, mv)
    }

    fn key(&self) -> u64 {
        scramble(self.discs[0] ^ scramble(self.discs[1]))
    }

    fn known(&self) -> Option<Score> {
        self.is_over().then(|| WIN * self.discs[0].count_ones().cmp(&self.discs[1].count_ones()) as Score)
    }

    fn estimate(&self) -> Score {
        standing(self) - standing(&Board::after(self, Move::Pass))
    }

    fn tension(&self) -> Tension {
        if self.playable() == 0 { Tension::Forced } else { Tension::Quiet }
    }

    fn slot(mv: Move) -> usize {
        if let Move::Put(place) = mv { 8 * place.row + place.column } else { 64 }
    }

    /// The fewer replies a move leaves, the sooner it is tried.
    fn promise(&self, mv: Move) -> i32 {
        100 * (64 - Board::after(self, mv).playable().count_ones() as i32)
    }

    /// Each empty square takes a move, and perhaps a pass.
    fn horizon(&self) -> Option<u32> {
        Some(2 * (self.discs[0] | self.discs[1]).count_zeros())
    }
}

impl Contest for Board {
    type Game = Reversi;

    const LEVELS: [Limits; 8] = [
        Limits::careless(1, 90, 50),
        Limits::careless(1, 40, 25),
        Limits::careless(2, 25, 12),
        Limits::careless(3, 12, 6),
        Limits::careless(4, 6, 2),
        Limits::effort(20_000, 300),
        Limits::effort(300_000, 700),
        Limits::effort(3_000_000, 2000),
    ];
    const ADVICE: Limits = Limits::effort(1_000_000, 1000);

    fn root(board: &Board, _: &mut Limits, _: &mut dyn Control) -> Result<Self, Unsolved> {
        Ok(*board)
    }

    fn translate(_: &Board, mv: Move) -> Option<Move> {
        Some(mv)
    }

    fn explain(board: &Board, &best: &Move, _: &Findings<Move>) -> Hint {
        let purpose = match (best, Board::after(board, best).playable().count_ones()) {
            (Move::Put(place), _) if bit(place) & CORNERS != 0 => "a corner can never be turned".into(),
            (_, 0) => "it leaves the other side no move".into(),
            (_, replies) => format!("it leaves the other side {}", parlor_core::text::count(replies, "move")),
        };
        Hint::new(best, format!("Play {best}: {purpose}."), vec![best.to_string()])
    }
}
