//! The graphical drawing.

use crate::art::{self, CORNER, HEIGHT, INDEX_HEIGHT, WIDTH};
use crate::card::KING;
use crate::spot::Spot;
use crate::{Card, Column, Klondike, Pile, Suit, controller};
use parlor_core::scene::{Node, Target};
use parlor_core::{Component, Rules, Scene, text};

const MARGIN: f32 = 12.0;
const PITCH: f32 = WIDTH + 8.0;
const TABLE_WIDTH: f32 = 2.0 * MARGIN + 6.0 * PITCH + WIDTH;
const COLUMN_TOP: f32 = MARGIN + HEIGHT + 34.0;
/// The longest column just fits, with six cards face down and thirteen face up.
const TABLE_HEIGHT: f32 = COLUMN_TOP + 6.0 * 4.0 + 12.0 * INDEX_HEIGHT + HEIGHT + MARGIN;
/// Room for a column of eight cards that are face up.
const USUAL_HEIGHT: f32 = COLUMN_TOP + 7.0 * (INDEX_HEIGHT + 5.0) + HEIGHT + MARGIN;
const FAN_STEP: f32 = 52.0;
/// The cursor's row for the end of every column, so that left and right go from one exposed card to the next.
const LAST_ROW: i32 = 20;

fn left(column: usize) -> f32 {
    MARGIN + PITCH * column as f32
}

struct Drawing<'a> {
    game: &'a Component<Klondike>,
    scene: Scene,
    /// Each card's place in the deal. It names the card's node, and does not tell which card that is.
    places: [usize; 52],
    held: Option<Card>,
    is_over: bool,
}

pub(crate) fn draw(game: &Component<Klondike>) -> Scene {
    let mut places = [0; 52];
    game.session().setup().layout.cards().enumerate().for_each(|(place, card)| places[card.index()] = place);
    let (held, is_over) = (controller::held(game).map(|(card, _)| card), game.rules().status().is_over());
    let mut drawing = Drawing { game, scene: Scene::new(TABLE_WIDTH, TABLE_HEIGHT), places, held, is_over };
    drawing.slots();
    drawing.stock();
    drawing.waste();
    Suit::ALL.into_iter().for_each(|suit| drawing.foundation(suit));
    game.rules().layout.columns.iter().enumerate().for_each(|(index, column)| drawing.column(index, column));
    drawing.halos();
    if game.common_properties().own_preferences && game.view.celebration.is_none() {
        drawing.crop();
    }
    let mut felt = Scene::new(TABLE_WIDTH, drawing.scene.height);
    felt.add("felt", Node::rect("felt", felt.width, felt.height, 16.0));
    drawing.scene.nodes.splice(..0, felt.nodes);
    drawing.scene
}

impl Drawing<'_> {
    fn key(&self, card: Card) -> String {
        format!("card-{}", self.places[card.index()])
    }

    fn slots(&mut self) {
        let table = self.game.rules();
        let mut slot = |key: String, column: usize, y: f32, sign: Node| {
            let parts = vec![Node::rect("slot", WIDTH, HEIGHT, CORNER), sign.at(WIDTH / 2.0, HEIGHT / 2.0)];
            self.scene.add(key, Node::group("", parts).at(left(column), y));
        };
        let again = table.may_redeal() && !table.layout.talon.is_empty();
        let sign = if again { "M22 10A24 24 0 1 1 19-15M21-32L20-14L2-15" } else { "M-16-16L16 16M16-16L-16 16" };
        slot("slot-stock".into(), 0, MARGIN, Node::path("sign", sign).class_if(!again, "faded"));
        for suit in Suit::ALL {
            slot(format!("slot-{}", suit.name()), 3 + suit as usize, MARGIN, art::pip("mark", suit, 52.0));
        }
        for column in 0..table.layout.columns.len() {
            slot(format!("slot-{}", column + 1), column, COLUMN_TOP, Node::text("mark bold", "K", 46.0));
        }
        for column in 0..table.layout.columns.len() {
            let number =
                Node::text("mark", (column + 1).to_string(), 16.0).at(left(column) + WIDTH / 2.0, COLUMN_TOP - 12.0);
            self.scene.add(format!("number-{}", column + 1), number);
        }
    }

    fn face_down(&mut self, card: Card, x: f32, y: f32) {
        self.scene.add(self.key(card), Node::group("card", vec![Node::symbol("", "back")]).at(x, y));
    }

    fn face(&self, card: Card, spot: Option<Spot>, is_held: bool, narrow: bool) -> Node {
        let is_hinted = spot.is_some_and(|spot| self.game.hinted().contains(&spot.to_string()));
        let paper =
            Node::rect("paper", WIDTH, HEIGHT, CORNER).class_if(is_held, "chosen").class_if(is_hinted, "advised");
        let mut parts = art::face(card, art::suit_color(card.suit, self.game.properties().four_colors), narrow);
        parts.insert(0, paper);
        Node::group("card", parts)
    }

    /// Adds a target, from which `build` can be picked up.
    fn target(&mut self, spot: Spot, label: String, area: [f32; 4], cell: (usize, i32), build: &[Card]) {
        let table = self.game.rules();
        let mut target = Target::new(spot.to_string(), label, area, (cell.0 as i32, cell.1));
        if let (Some(&card), Some(from), false) = (build.first(), spot.pile(table), self.is_over) {
            let places = table.destinations(card, from).map(|to| Spot::receiving(table, card, to).to_string());
            target = target.movable(build.iter().map(|&card| self.key(card)).collect(), places.collect());
        }
        self.scene.targets.push(target);
    }

    fn stock(&mut self) {
        let table = self.game.rules();
        let stock = table.layout.stock();
        for (height, &card) in stock.iter().rev().enumerate() {
            let rise = (height / 6) as f32 * 1.5;
            self.face_down(card, MARGIN - rise, MARGIN - rise);
        }
        if !stock.is_empty() {
            let count = Node::text("tally bold", stock.len().to_string(), 24.0);
            let badge = Node::group("", vec![Node::circle("badge", 22.0), count]);
            let rise = ((stock.len() - 1) / 6) as f32 * 1.5;
            self.scene.add("stock-count", badge.at(MARGIN + WIDTH / 2.0 - rise, MARGIN + HEIGHT / 2.0 - rise));
        }
        let label = match stock.len() {
            0 if table.may_redeal() && table.layout.turned > 0 => "Stock: empty. Turn the waste over".into(),
            0 => "Stock: empty".into(),
            count => format!("Stock: {}", text::count(count, "card")),
        };
        self.target(Spot::Stock, label, [MARGIN, MARGIN, WIDTH, HEIGHT], (0, 0), &[]);
    }

    fn waste(&mut self) {
        let table = self.game.rules();
        let (waste, fan) = (table.layout.waste(), table.fan());
        let mut x = left(1);
        for (index, &card) in waste.iter().enumerate() {
            let is_top = index + 1 == waste.len();
            x = left(1) + FAN_STEP * (index + fan.len()).saturating_sub(waste.len()) as f32;
            let narrow = !is_top && fan.len() > 1;
            let face = self.face(card, is_top.then_some(Spot::Waste), self.held == Some(card), narrow);
            self.scene.add(self.key(card), face.at(x, MARGIN));
        }
        let names: Vec<_> = fan.iter().rev().map(|card| card.name()).collect();
        let label = format!("Waste: {}", if names.is_empty() { "empty".into() } else { names.join(", over ") });
        self.target(Spot::Waste, label, [x, MARGIN, WIDTH, HEIGHT], (1, 0), &waste[waste.len().saturating_sub(1)..]);
    }

    fn foundation(&mut self, suit: Suit) {
        let (top, column) = (self.game.rules().layout.foundation(suit), 3 + suit as usize);
        for card in (1..=top.map_or(0, Card::rank)).map(|rank| Card { rank, suit }) {
            let spot = (top == Some(card)).then_some(Spot::Foundation(suit));
            let face = self.face(card, spot, self.held == Some(card), false).at(left(column), MARGIN);
            self.scene.add(self.key(card), celebrate(face, card, self.game.view.celebration));
        }
        let label = format!("Foundation of {}: {}", suit.name(), top.map_or("empty".into(), Card::name));
        self.target(Spot::Foundation(suit), label, [left(column), MARGIN, WIDTH, HEIGHT], (column, 0), top.as_slice());
    }

    fn column(&mut self, index: usize, column: &Column) {
        let (x, build, name) = (left(index), column.face_up(), Pile::Column(index as u8));
        if build.is_empty() {
            let (label, area) = (format!("Column {name}: empty"), [x, COLUMN_TOP, WIDTH, HEIGHT]);
            return self.target(Spot::EmptyColumn(index as u8), label, area, (index, LAST_ROW), &[]);
        }
        let (room, covered) = (TABLE_HEIGHT - MARGIN - HEIGHT - COLUMN_TOP, (build.len() - 1) as f32);
        let hidden_step = ((room - INDEX_HEIGHT * covered) / column.hidden.max(1) as f32).min(17.0);
        let build_top = COLUMN_TOP + hidden_step * column.hidden as f32;
        let step = ((COLUMN_TOP + room - build_top) / covered.max(1.0)).min(INDEX_HEIGHT + 5.0);
        for (depth, &card) in column.face_down().iter().enumerate() {
            self.face_down(card, x, COLUMN_TOP + hidden_step * depth as f32);
        }
        for (depth, &card) in build.iter().enumerate() {
            let (y, above) = (build_top + step * depth as f32, build.len() - 1 - depth);
            let is_held = self.held.is_some_and(|held| build[..=depth].contains(&held));
            self.scene.add(self.key(card), self.face(card, Some(Spot::Card(card)), is_held, false).at(x, y));
            let mut label = format!("Column {name}: {}", card.name());
            if above > 0 {
                label += &format!(", under {}", text::count(above, "card"));
            }
            if depth == 0 && column.hidden > 0 {
                label += &format!(", on {} face down", column.hidden);
            }
            let area = [x, y, WIDTH, HEIGHT + step * above as f32];
            self.target(Spot::Card(card), label, area, (index, LAST_ROW - above as i32), &build[depth..]);
        }
    }

    /// An arcade gives the table a fixed room, so the cards are larger while no column needs the whole height.
    fn crop(&mut self) {
        let bottoms = self.scene.targets.iter().map(|target| target.area[1] + target.area[3] + MARGIN);
        self.scene.height = bottoms.fold(USUAL_HEIGHT, f32::max);
    }

    /// Rings what the hint points at, so that it does not rest on a tint alone.
    fn halos(&mut self) {
        for (index, id) in self.game.hinted().iter().enumerate() {
            if let Some(&Target { area: [x, y, width, height], .. }) = self.scene.target(id) {
                self.scene.add(format!("halo-{index}"), Node::rect("halo", width, height, CORNER).at(x, y));
            }
        }
    }
}

/// After a win the cards leave the foundations one by one, for a wheel in the middle of the table.
fn celebrate(face: Node, card: Card, frame: Option<u32>) -> Node {
    let order = 4 * u32::from(KING - card.rank) + card.suit as u32;
    if frame.is_none_or(|frame| frame <= order) {
        return face;
    }
    let degrees = 360.0 * card.index() as f32 / 52.0;
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (across, out) = (-WIDTH / 2.0, 300.0);
    let middle = (TABLE_WIDTH / 2.0, (COLUMN_TOP + TABLE_HEIGHT) / 2.0 - 12.0);
    face.at(middle.0 + across * cos + out * sin, middle.1 + across * sin - out * cos).turned(degrees)
}
