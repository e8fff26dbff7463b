//! The graphical drawing.

use crate::view::{hinted, selected};
use crate::{Hanoi, Peg, Towers};
use parlor_core::scene::{Node, Target};
use parlor_core::style::Swatch;
use parlor_core::{Component, Rules, Scene};

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("wood", 0xa9794a, 0x8a6641),
    Swatch::new("wood-dark", 0x6f4b28, 0x5a4027),
    Swatch::new("on-wood", 0xfff6e6, 0xfff6e6),
    Swatch::new("on-disk", 0x1f1a14, 0x1f1a14),
    Swatch::new("disk-0", 0xf2766b, 0xf2766b),
    Swatch::new("disk-1", 0xf59e4c, 0xf59e4c),
    Swatch::new("disk-2", 0xefc53f, 0xf2cd54),
    Swatch::new("disk-3", 0x93c759, 0x9fd066),
    Swatch::new("disk-4", 0x41bfa5, 0x4cc9b0),
    Swatch::new("disk-5", 0x58aeea, 0x62b5ee),
    Swatch::new("disk-6", 0x9795f0, 0x9d9bf3),
    Swatch::new("disk-7", 0xdd88d2, 0xe08fd6),
];

pub(crate) const SHEET: &str = "\
.base { fill: var(--wood-dark); }
.peg { fill: var(--wood); }
.name { fill: var(--on-wood); }
.number { fill: var(--on-disk); }
.gloss { fill: var(--on-wood); opacity: 0.3; }
.lifted { stroke: var(--ink); stroke-width: 3; }
.arrow { fill: none; stroke: var(--hint); stroke-width: 5; stroke-linecap: round; stroke-linejoin: round; }
.disk-0 { fill: var(--disk-0); }
.disk-1 { fill: var(--disk-1); }
.disk-2 { fill: var(--disk-2); }
.disk-3 { fill: var(--disk-3); }
.disk-4 { fill: var(--disk-4); }
.disk-5 { fill: var(--disk-5); }
.disk-6 { fill: var(--disk-6); }
.disk-7 { fill: var(--disk-7); }
";

const COLUMN: f32 = 220.0;
const MARGIN: f32 = 14.0;
const HEIGHT: f32 = 420.0;
const FLOOR: f32 = 362.0;
const PEG_TOP: f32 = 84.0;
/// The middle of a disk that is clear of the pegs.
const LIFTED: f32 = 52.0;

/// The swatch and the style class of a disk.
pub(crate) fn disk_color(disk: usize) -> String {
    format!("disk-{}", (disk - 1) % 8)
}

fn middle(peg: Peg) -> f32 {
    MARGIN + COLUMN * (peg as usize as f32 + 0.5)
}

pub(crate) fn draw(game: &Component<Hanoi>) -> Scene {
    let towers = game.rules();
    let mut scene = Scene::new(2.0 * MARGIN + COLUMN * towers.pegs().len() as f32, HEIGHT);
    for &peg in towers.pegs() {
        scene.add(
            format!("peg-{peg}"),
            Node::rect("peg", 12.0, FLOOR - PEG_TOP + 8.0, 6.0).at(middle(peg) - 6.0, PEG_TOP),
        );
        scene.targets.push(target(towers, peg));
    }
    scene.add("base", Node::rect("base", scene.width - 2.0 * MARGIN, 40.0, 12.0).at(MARGIN, FLOOR));
    for &peg in towers.pegs() {
        let name = if peg == Peg::GOAL { "B · goal".into() } else { peg.to_string() };
        scene.add(format!("name-{peg}"), Node::text("name bold", name, 20.0).at(middle(peg), FLOOR + 20.0));
    }
    let thickness = (256.0 / towers.places().len() as f32).min(40.0);
    for (size, &peg) in (1..towers.places().len() + 1).zip(towers.places()).rev() {
        let lifted = selected(game) == Some(peg) && towers.top(peg) == Some(size);
        let beneath = towers.stack(peg).filter(|&other| other > size).count();
        let y = if lifted { LIFTED } else { FLOOR - thickness * (beneath as f32 + 0.5) };
        scene.add(
            format!("disk-{size}"),
            disk(size, towers.places().len(), thickness, lifted).at(middle(peg), y).via(LIFTED),
        );
    }
    if let Some((from, to)) = hinted(game) {
        let (from, to) = (middle(from), middle(to));
        let path = format!(
            "M{from} 70V54Q{from} 22 {} 22H{}Q{to} 22 {to} 54V70m-11 -12l11 12l11 -12",
            toward(from, to),
            toward(to, from)
        );
        scene.add("hint", Node::path("arrow", path));
    }
    scene
}

fn toward(from: f32, to: f32) -> f32 {
    from + 32.0 * (to - from).signum()
}

fn disk(size: usize, count: usize, thickness: f32, lifted: bool) -> Node {
    let width = 56.0 + (COLUMN - 72.0) * (size - 1) as f32 / (count - 1).max(1) as f32;
    let height = thickness - 1.5;
    let body = Node::rect(&disk_color(size), width, height, height / 2.0).class_if(lifted, "lifted");
    let gloss = Node::rect("gloss", width - height, height * 0.16, height * 0.08);
    let number = Node::text("number bold", size.to_string(), (height * 0.8).min(18.0));
    Node::group("", vec![body.at(-width / 2.0, -height / 2.0), gloss.at((height - width) / 2.0, -height * 0.4), number])
}

fn target(towers: &Towers, peg: Peg) -> Target {
    let count = parlor_core::text::count(towers.stack(peg).count(), "disk");
    let contents = towers.top(peg).map_or("empty".into(), |top| format!("{count}, disk {top} on top"));
    let area = [middle(peg) - COLUMN / 2.0 + 2.0, 28.0, COLUMN - 4.0, FLOOR + 18.0];
    let target = Target::new(peg.to_string(), format!("Peg {peg}: {contents}"), area, (peg as i32, 0));
    let Some(top) = towers.top(peg).filter(|_| !towers.status().is_over()) else { return target };
    let destinations = towers.legal_moves().into_iter().filter(|mv| mv.from == peg).map(|mv| mv.to.to_string());
    target.movable(vec![format!("disk-{top}")], destinations.collect())
}
