//! The boards that come with the game.

use crate::{Board, Picture};
use parlor_core::Variant;
use parlor_core::property::as_typed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A choice of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "comments on the variants would turn the schema from a list into cases")]
pub enum Preset {
    Rectangle,
    #[serde(rename = "6x10")]
    SixByTen,
    #[serde(rename = "5x12")]
    FiveByTwelve,
    #[serde(rename = "4x15")]
    FourByFifteen,
    #[serde(rename = "3x20")]
    ThreeByTwenty,
    CentreHole,
    FourHoles,
    NoCorners,
    Pyramid,
    Heart,
    Castle,
    Bridge,
    Cross,
    Custom,
}

/// Each preset that has one board, with its title and its rows. A number repeats the row after it.
const DRAWN: [(Preset, &str, &str); 12] = [
    (Preset::SixByTen, "6×10", "6##########"),
    (Preset::FiveByTwelve, "5×12", "5############"),
    (Preset::FourByFifteen, "4×15", "4###############"),
    (Preset::ThreeByTwenty, "3×20", "3####################"),
    (Preset::CentreHole, "Centre hole", "3######## 2###..### 3########"),
    (Preset::FourHoles, "Four holes", "######## #.####.# 4######## #.####.# ########"),
    (Preset::NoCorners, "No corners", ".######. 6######## .######."),
    (Preset::Pyramid, "Pyramid", ".....##### ....####### ...######### ..########### .############# ###############"),
    (Preset::Heart, "Heart", ".###.###. 5######### ..#####.. ...###... ....#...."),
    (Preset::Castle, "Castle", "##..##..## 3########## 3####..####"),
    (Preset::Bridge, "Bridge", "3############## #####....##### ####......####"),
    (Preset::Cross, "Cross", "2...####... 4########## 3...####..."),
];

impl Preset {
    /// Its board, unless that depends on other properties or on a file.
    pub(crate) fn board(self) -> Option<Board> {
        let (.., picture) = DRAWN.iter().find(|drawn| drawn.0 == self)?;
        let repeated = |row: &'static str| match row[..1].parse() {
            Ok(times) => vec![&row[1..]; times],
            Err(_) => vec![row],
        };
        Picture::of_rows(&picture.split(' ').flat_map(repeated).collect::<Vec<_>>()).ok().map(|picture| picture.board)
    }

    /// The choice that stands for a board.
    pub(crate) fn of(board: &Board) -> Self {
        if board.is_rectangle() && board.width().min(board.height()) >= 3 {
            return Self::Rectangle;
        }
        DRAWN.iter().map(|drawn| drawn.0).find(|preset| preset.board() == Some(*board)).unwrap_or(Self::Custom)
    }
}

/// What statistics and the title bar call a board.
pub(crate) fn kind(board: &Board) -> Variant {
    let (preset, rows, columns) = (Preset::of(board), board.height(), board.width());
    match DRAWN.iter().find(|drawn| drawn.0 == preset) {
        Some(drawn) => Variant::new(as_typed(&serde_json::json!(preset)), drawn.1),
        None if board.is_rectangle() => Variant::new(format!("{rows}x{columns}"), format!("{rows}×{columns}")),
        None => Variant::new(format!("own-{rows}x{columns}"), format!("Own board, {rows}×{columns}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use parlor_core::solver::Unlimited;

    #[test]
    fn every_preset_can_be_filled() {
        for (preset, name, _) in DRAWN {
            let board = preset.board().unwrap();
            assert_eq!((board.flaw(), kind(&board).name.as_str()), (None, name));
            let count = crate::Search::new(&board).distinct(&mut Unlimited).unwrap().len();
            println!("{name}: {count}");
            assert!(count > 0, "{name}");
        }
    }
}
