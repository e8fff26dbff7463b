//! A grid as a scene, for pages and pictures.

use super::{Caption, Cell, Glyph, GridView, Place, Token, letter};
use crate::scene::{Node, Scene, Target};
use crate::style::Swatch;

const SQUARE: f32 = 100.0;
/// On a larger board, a caption's two lines would be too small to read.
const MOST_WITH_FULL_CAPTIONS: usize = 5;

/// The style sheet of every grid, with a class that fills and one that strokes in each of these colours.
#[doc(hidden)]
pub fn sheet<'a>(swatches: impl Iterator<Item = &'a Swatch>) -> String {
    let classes =
        |name| format!(".fill-{name} {{ fill: var(--{name}); }}\n.stroke-{name} {{ stroke: var(--{name}); }}\n");
    let colors: String = swatches.map(Swatch::name).map(classes).collect();
    format!(
        "\
.tile {{ fill: var(--surface); stroke: var(--line); stroke-width: 2; }}
.last {{ fill: var(--raised); }}
{colors}\
.hinted {{ fill: var(--hint-soft); stroke: var(--hint); stroke-width: 4; }}
.mark {{ fill: none; stroke-width: 11; stroke-linecap: round; }}
.disc {{ stroke: var(--frame); stroke-width: 1.5; }}
.dot {{ fill: var(--ink); opacity: 0.35; }}
.ghost {{ opacity: 0.2; }}
.strike {{ stroke: var(--ink); stroke-width: 7; stroke-linecap: round; opacity: 0.8; }}
"
    )
}

impl Token {
    fn node(self) -> Node {
        let color = self.color;
        match self.glyph {
            Glyph::Cross => Node::path(&format!("mark stroke-{color}"), "M-24 -24l48 48m0 -48l-48 48"),
            Glyph::Ring => Node::circle(&format!("mark stroke-{color}"), 27.0),
            Glyph::Disc => Node::circle(&format!("disc fill-{color}"), 38.0),
            Glyph::Sign => Node::text(&format!("bold fill-{color}"), self.sign, 64.0),
        }
    }
}

impl Caption {
    fn node(&self, is_small: bool) -> Node {
        let line = |text: &str, size, y| Node::text(&format!("bold fill-{}", self.color), text, size).at(0.0, y);
        match is_small {
            true => line(&self.short, 40.0, 0.0),
            false => Node::group("", vec![line(&self.lines[0], 19.0, -8.0), line(&self.lines[1], 13.0, 12.0)]),
        }
    }
}

impl GridView {
    /// The graphical drawing. The game's `Info` must say `grid: true`, which brings its style sheet.
    pub fn scene(&self) -> Scene {
        // The whole scene is scaled to fit, so the coordinates of a larger board need a wider margin to stay legible.
        let margin = 6.0 + 4.5 * self.columns.max(self.rows) as f32;
        let along = |index: usize| margin + SQUARE * (index as f32 + 0.5);
        let middle = |place: Place| (along(place.column), along(place.row));
        let mut scene =
            Scene::new(self.columns as f32 * SQUARE + 2.0 * margin, self.rows as f32 * SQUARE + 2.0 * margin);
        let name = |text: String| Node::text("muted", text, 0.55 * margin);
        for column in 0..self.columns {
            scene.add(format!("column-{column}"), name(letter(column).into()).at(along(column), margin / 2.0));
        }
        for row in 0..self.rows {
            scene.add(format!("row-{row}"), name((row + 1).to_string()).at(margin / 2.0, along(row)));
        }
        for (place, cell) in &self.cells {
            let (id, (x, y)) = (place.to_string(), middle(*place));
            scene.add(&id, Node::group("still", self.square(*place, cell)).at(x, y));
            let (area, at) =
                ([x - SQUARE / 2.0, y - SQUARE / 2.0, SQUARE, SQUARE], (place.column as i32, place.row as i32));
            scene.targets.push(Target::new(&id, format!("{id}: {}", cell.spoken()), area, at));
        }
        if let Some([(x, y), (to_x, to_y)]) = self.strike.map(|ends| ends.map(middle)) {
            scene.add("strike", Node::path("strike", format!("M{x} {y}L{to_x} {to_y}")));
        }
        scene
    }

    fn square(&self, place: Place, cell: &Cell) -> Vec<Node> {
        let class = match self.ground {
            Some(ground) => format!("tile fill-{ground} stroke-{ground}"),
            None if cell.is_last => "tile last".into(),
            None => "tile".into(),
        };
        let tile = Node::rect(&class, SQUARE - 6.0, SQUARE - 6.0, 12.0).at(3.0 - SQUARE / 2.0, 3.0 - SQUARE / 2.0);
        let content = match (cell.token, &cell.caption, cell.preview.filter(|_| self.hover == Some(place))) {
            (Some(token), ..) => Some(token.node()),
            (_, Some(caption), _) => Some(caption.node(self.columns.max(self.rows) > MOST_WITH_FULL_CAPTIONS)),
            (.., Some(preview)) => Some(preview.node().class_if(true, "ghost")),
            _ => cell.is_dotted.then(|| Node::circle("dot", 10.0)),
        };
        // A coloured square cannot also be tinted, so the last move gets a pip.
        let pip = (cell.is_last && self.ground.is_some()).then(|| Node::circle("fill-bad", 7.0));
        [tile.class_if(self.hinted.contains(&place), "hinted")].into_iter().chain(content).chain(pip).collect()
    }
}
