//! The look of the cards: colours, suits, faces and backs.

use crate::{Card, Suit};
use parlor_core::scene::Node;
use parlor_core::style::{Swatch, Symbol};

pub(crate) const WIDTH: f32 = 100.0;
pub(crate) const HEIGHT: f32 = 142.0;
pub(crate) const CORNER: f32 = 9.0;
/// The strip at the top of a face that holds its rank and suit.
pub(crate) const INDEX_HEIGHT: f32 = 38.0;

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("felt", 0x23704f, 0x143d2f),
    Swatch::new("felt-dark", 0x1a5a3e, 0x0e2e23),
    Swatch::new("on-felt", 0xb5dcc8, 0x86b8a1),
    Swatch::new("card", 0xfffefa, 0xf4f1e8),
    Swatch::new("card-edge", 0x9b9686, 0x8d897c),
    Swatch::new("card-held", 0xc9f2e4, 0xb4ecd9),
    Swatch::new("card-hinted", 0xffe9a3, 0xfbe08f),
    Swatch::new("card-back", 0x2b5296, 0x2c4f8f),
    Swatch::new("card-pattern", 0x86a6dc, 0x7797cf),
    Swatch::new("black-suit", 0x1b1d24, 0x1b1d24),
    Swatch::new("red-suit", 0xc8102e, 0xc00f2c),
    Swatch::new("blue-suit", 0x1450b8, 0x1450b8),
    Swatch::new("orange-suit", 0xb35f00, 0xab5a00),
    Swatch::new("gold", 0xf0b93a, 0xf0b93a),
    Swatch::new("skin", 0xf7d7b5, 0xf2cfaa),
    Swatch::new("hair", 0x7a4a26, 0x7a4a26),
    Swatch::new("parchment", 0xf7eed6, 0xeae0c4),
];

pub(crate) const SHEET: &str = "\
.felt { fill: var(--felt); }
.parlor .parlor-stage { background: var(--felt); border-radius: .75rem; }
.parlor .parlor-board { bottom: auto; height: auto; max-height: 100%; }
.slot { fill: var(--felt-dark); stroke: var(--on-felt); stroke-opacity: 0.35; stroke-width: 2; }
.mark { fill: var(--on-felt); opacity: 0.45; }
.faded { opacity: 0.35; }
.badge { fill: var(--card-back); stroke: var(--card-pattern); stroke-width: 1.4; }
.tally { fill: var(--card); }
.sign { fill: none; stroke: var(--on-felt); stroke-width: 7; stroke-linecap: round; stroke-linejoin: round; }
.paper { fill: var(--card); stroke: var(--card-edge); stroke-width: 1.2; }
.chosen { fill: var(--card-held); }
.advised { fill: var(--card-hinted); }
.halo { fill: none; stroke: var(--gold); stroke-width: 6; }
.reverse { fill: var(--card-back); }
.lattice { fill: none; stroke: var(--card-pattern); stroke-width: 1.4; }
.black-suit { fill: var(--black-suit); }
.red-suit { fill: var(--red-suit); }
.blue-suit { fill: var(--blue-suit); }
.orange-suit { fill: var(--orange-suit); }
.portrait { fill: var(--parchment); }
.gold { fill: var(--gold); }
.skin { fill: var(--skin); }
.hair { fill: var(--hair); }
.grey-hair { fill: var(--card-edge); }
.feature { fill: var(--black-suit); }
.jewel { fill: var(--card); }
";

/// The swatch and the style class of a suit.
pub(crate) fn suit_color(suit: Suit, four_colors: bool) -> &'static str {
    match suit {
        Suit::Clubs if four_colors => "blue-suit",
        Suit::Diamonds if four_colors => "orange-suit",
        Suit::Clubs | Suit::Spades => "black-suit",
        Suit::Diamonds | Suit::Hearts => "red-suit",
    }
}

/// Each is 100 high, about the origin.
const SUIT_OUTLINES: [&str; 4] = [
    "M0-49A22 22 0 0 1 16-12A23 23 0 1 1 5 20Q7 40 18 48H-18Q-7 40-5 20A23 23 0 1 1-16-12A22 22 0 0 1 0-49Z",
    "M0-51Q18-22 41 0Q18 22 0 51Q-18 22-41 0Q-18-22 0-51Z",
    "M0 48C-10 32-48 8-48-20C-48-52-10-56 0-25C10-56 48-52 48-20C48 8 10 32 0 48Z",
    "M0-51C12-30 45-12 45 13C45 36 16 40 5 22Q7 40 18 48H-18Q-7 40-5 22C-16 40-45 36-45 13C-45-12-12-30 0-51Z",
];

/// A suit's sign of this height, about the origin.
pub(crate) fn pip(class: &str, suit: Suit, size: f32) -> Node {
    Node::symbol(class, suit.name()).scaled(size / 100.0)
}

/// The middle of the picture under a face's index.
const PICTURE: (f32, f32) = (WIDTH / 2.0, 90.0);

/// The pips of a number card: how many stand down each side, and the heights of those in the middle.
fn pips(card: Card) -> Vec<Node> {
    let (side, middle): (&[f32], &[f32]) = match card.rank {
        1 => return vec![pip("", card.suit, 66.0)],
        2 => (&[], &[-0.7, 0.7]),
        3 => (&[], &[-1.0, 0.0, 1.0]),
        4 => (&[-0.75, 0.75], &[]),
        5 => (&[-0.9, 0.9], &[0.0]),
        6 => (&[-1.0, 0.0, 1.0], &[]),
        7 => (&[-1.0, 0.0, 1.0], &[-0.5]),
        8 => (&[-1.0, 0.0, 1.0], &[-0.5, 0.5]),
        9 => (&[-1.08, -0.36, 0.36, 1.08], &[0.0]),
        _ => (&[-1.08, -0.36, 0.36, 1.08], &[-0.72, 0.72]),
    };
    let size = [34.0, 28.0, 31.0, 28.0, 26.0, 24.0, 24.0, 20.5, 20.5][usize::from(card.rank - 2)];
    let sides = side.iter().flat_map(|&height| [(-25.0, height), (25.0, height)]);
    let places = sides.chain(middle.iter().map(|&height| (0.0, height)));
    places.map(|(x, height)| pip("", card.suit, size).at(x, 31.0 * height)).collect()
}

/// A bust about the origin. The parts with no class take the suit's colour.
fn portrait(rank: u8) -> Vec<Node> {
    let (hair, mouth, headwear) = match rank {
        11 => (
            Node::path("hair", "M-16-14H16Q22 0 19 11Q14 13 10 9H-10Q-14 13-19 11Q-22 0-16-14Z"),
            Node::path("hair", "M-4 5Q0 7 4 5Q0 10-4 5Z"),
            vec![
                Node::path("gold", "M4-22Q12-42 33-38Q27-22 4-22Z"),
                Node::path("", "M-19-9Q-28-29-3-29Q22-30 19-9Q0-15-19-9Z"),
                Node::circle("gold", 3.0).at(9.0, -19.0),
            ],
        ),
        12 => (
            Node::path("hair", "M-15-15H15Q21 0 27 21Q15 28 8 16H-8Q-15 28-27 21Q-21 0-15-15Z"),
            Node::path("red-suit", "M-4 6Q0 3 4 6Q0 10-4 6Z"),
            vec![
                Node::path("gold", "M-16-10L-20-26Q-11-19-9-30Q-3-23 0-36Q3-23 9-30Q11-19 20-26L16-10Q0-16-16-10Z"),
                Node::circle("", 2.8).at(0.0, -19.0),
            ],
        ),
        _ => (
            Node::path("grey-hair", "M-17-14H17Q24 4 18 13H-18Q-24 4-17-14Z"),
            Node::path("grey-hair", "M-14 1Q-7 7 0 2Q7 7 14 1Q14 22 0 29Q-14 22-14 1ZM-4 8Q0 12 4 8Z"),
            vec![
                Node::path("gold", "M-18-11L-24-35L-11-25L0-40L11-25L24-35L18-11Z"),
                Node::path("", "M-19-17H19L18.3-14H-18.3ZM0-29L3.5-24L0-19L-3.5-24Z"),
            ],
        ),
    };
    let mut nodes = vec![
        Node::rect("portrait", 86.0, 88.0, 6.0).at(-43.0, -44.0),
        Node::path("", "M-38 44Q-37 20-12 16H12Q37 20 38 44Z"),
        Node::path("skin", "M-6 8H6L12 17L0 33L-12 17Z"),
        Node::path("gold", "M-12 16L0 33L12 16L19 18L0 44L-19 18Z"),
        Node::circle("jewel", 2.2).at(-25.0, 35.0),
        Node::circle("jewel", 2.2).at(25.0, 35.0),
        hair,
        Node::circle("skin", 14.5).at(0.0, -2.0),
        Node::circle("feature", 1.7).at(-5.5, -3.0),
        Node::circle("feature", 1.7).at(5.5, -3.0),
        mouth,
    ];
    nodes.extend(headwear);
    nodes
}

/// A card's face over its paper. A `narrow` one keeps its suit in sight when another card covers its right half.
pub(crate) fn face(card: Card, color: &str, narrow: bool) -> Vec<Node> {
    let class = format!("{color} bold");
    let numeral = Node::text(&class, card.numeral(), if card.rank == 10 { 33.0 } else { 36.0 });
    let picture = if card.rank > 10 { format!("court-{}", card.rank) } else { format!("pips-{card}") };
    let picture = match narrow {
        true => pip(color, card.suit, 34.0).at(26.0, 60.0),
        false => Node::symbol(color, picture).at(PICTURE.0, PICTURE.1),
    };
    let middle = INDEX_HEIGHT / 2.0 + 1.5;
    vec![
        numeral.at(if card.rank == 10 { 27.0 } else { 23.0 }, middle),
        pip(color, card.suit, 29.0).at(77.0, middle),
        picture,
    ]
}

fn back() -> Vec<Node> {
    let diamond = |index: u8| format!("M{} {}l10 12l-10 12l-10-12z", 20 + 20 * (index % 4), 11 + 24 * (index / 4));
    vec![
        Node::rect("paper", WIDTH, HEIGHT, CORNER),
        Node::rect("reverse", WIDTH - 8.0, HEIGHT - 8.0, CORNER - 3.0).at(4.0, 4.0),
        Node::path("lattice", (0..20).map(diamond).collect::<String>() + "M10 11H90V131H10Z"),
    ]
}

pub(crate) fn symbols() -> Vec<Symbol> {
    let suits = Suit::ALL.map(|suit| Symbol::new(suit.name(), vec![Node::path("", SUIT_OUTLINES[suit as usize])]));
    let numbers =
        Card::pack().filter(|card| card.rank <= 10).map(|card| Symbol::new(format!("pips-{card}"), pips(card)));
    let courts = (11..=13).map(|rank| Symbol::new(format!("court-{rank}"), portrait(rank)));
    suits.into_iter().chain(numbers).chain(courts).chain([Symbol::new("back", back())]).collect()
}
