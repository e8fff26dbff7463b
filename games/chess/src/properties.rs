//! Chess's properties, and the games that they describe.

use crate::board::{Board, Color, Kind, Square};
use crate::{Army, Language, Setup};
use parlor_core::property::Bounded;
use parlor_core::two_players::{Level, Seat};
use parlor_core::{Invalid, Random};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Chess's own properties.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Properties {
    /// # White
    /// Who plays White.
    pub white: Seat,
    /// # Black
    /// Who plays Black.
    pub black: Seat,
    /// # Level
    /// How well the computer plays: a beginner can beat level 1, and 8 is its full strength.
    pub level: Level,
    /// # Thinking time
    /// The most milliseconds that the computer takes over a move.
    #[schemars(extend("x-steps" = [100, 250, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000], "x-unit" = "ms"))]
    pub think_time: Bounded<10, 60_000>,
    /// # Clock
    /// Each side's minutes for the game, or 0 for no clocks.
    #[schemars(extend("x-steps" = [0, 1, 2, 3, 5, 10, 15, 25, 30, 45, 60, 90, 120, 180], "x-unit" = "min"))]
    pub minutes: Bounded<0, 180>,
    /// # Increment
    /// The seconds that each move adds to the mover's clock.
    #[schemars(extend("x-steps" = [0, 1, 2, 3, 5, 10, 15, 30, 60, 180], "x-unit" = "s"))]
    pub increment: Bounded<0, 180>,
    /// # Chess960
    /// Shuffle the first rank for each game.
    pub chess960: bool,
    /// # Draw without a claim
    /// A threefold repetition or fifty quiet moves end the game. Otherwise five and seventy-five do.
    pub auto_draw: bool,
    /// # Start position
    /// A FEN, or the number of a Chess960 position, for new games to start from.
    pub fen: String,
    /// # Added pieces
    /// Letters with their moves in Betza notation, such as M=BN,C=RN. With no start position, the first two stand
    /// in for the knights.
    pub piece: String,
    /// # Promote to added pieces
    /// Let pawns become added pieces too.
    pub promote_to_added: bool,
    /// # Flip the board
    /// Look from the other side. Against the computer, your own side is otherwise at the bottom.
    pub flipped: bool,
    /// # Letters
    /// In a terminal, show the pieces as letters.
    pub letters: bool,
    /// # Sounds
    /// In an arcade, play a sound for each move.
    pub sounds: bool,
    /// # Lines of analysis
    /// How many of the best lines the analysis shows.
    pub analysis_lines: Bounded<1, 5>,
    /// # Language of files
    /// The language of the piece letters in a file that is not legal in English.
    pub language: Language,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            white: Seat::Person,
            black: Seat::Person,
            level: Level::default(),
            think_time: Bounded::nearest(1000),
            minutes: Bounded::nearest(0),
            increment: Bounded::nearest(0),
            chess960: false,
            auto_draw: true,
            fen: String::new(),
            piece: String::new(),
            promote_to_added: false,
            flipped: false,
            letters: false,
            sounds: true,
            analysis_lines: Bounded::nearest(3),
            language: Language::Auto,
        }
    }
}

impl Properties {
    pub(crate) fn army(&self) -> Result<Army, Invalid> {
        Ok(self.piece.parse::<Army>()?.promoting(self.promote_to_added))
    }

    /// The first position of a new game.
    pub(crate) fn board(&self, random: &mut Random) -> Result<Board, Invalid> {
        let army = self.army()?;
        let mut board = match self.fen.trim() {
            "" if self.chess960 => Board::chess960(random.below(960) as u16, army)?,
            "" => Board::from_fen_with(Board::START, army, false)?,
            fen => match fen.parse() {
                Ok(number) => Board::chess960(number, army).map_err(|invalid| invalid.at("fen"))?,
                Err(_) => return Board::from_any_fen(fen, army, self.chess960).map_err(|invalid| invalid.at("fen")),
            },
        };
        let knights: Vec<_> =
            Square::all().take(8).filter(|&square| board.position.kind_at(square) == Kind::KNIGHT).collect();
        for (square, added) in knights.into_iter().zip(0..board.army().pieces().len() as u8) {
            for color in Color::BOTH {
                board.position.lift(color, color.view(square));
                board.position.put(color, Kind(Kind::ADDED.0 + added), color.view(square));
            }
        }
        Ok(board)
    }

    /// A game on this board, under the chosen clocks and rules.
    pub(crate) fn setup(&self, board: &Board) -> Setup {
        let (minutes, increment) = (self.minutes.get(), self.increment.get());
        Setup {
            minutes,
            increment,
            auto_draw: self.auto_draw,
            promote_to_added: self.promote_to_added || board.army().promotes_to_added(),
            ..Setup::at(board)
        }
    }

    pub(crate) fn adopt(&mut self, setup: &Setup) -> Result<(), Invalid> {
        self.minutes = Bounded::new(setup.minutes as usize).map_err(|invalid| invalid.at("minutes"))?;
        self.increment = Bounded::new(setup.increment as usize).map_err(|invalid| invalid.at("increment"))?;
        (self.chess960, self.auto_draw, self.promote_to_added) =
            (setup.chess960, setup.auto_draw, setup.promote_to_added);
        // The start position may need the pieces that are being replaced.
        if std::mem::replace(&mut self.piece, setup.pieces.clone()) != setup.pieces
            && self.board(&mut Random::new(0)).is_err()
        {
            self.fen.clear();
        }
        Ok(())
    }
}
