use crate::support::{play, well};
use parlor_blocks::{Cell, Clear, Physics, Piece, Spin, Start, Step, TopOut, Well, WellEvent};

fn clears(events: &[WellEvent]) -> Vec<(Clear, u8)> {
    events
        .iter()
        .filter_map(|event| if let WellEvent::Clear(clear, sent) = *event { Some((clear, sent)) } else { None })
        .collect()
}

#[test]
fn two_quads_that_empty_the_well_score_as_the_guideline_says() {
    let mut well = well("II", &["GGGGGGGGG."; 8].join(" "));
    let events = play(&mut well, "cw far_right sonic");
    let (before, quad) = (well.score(), play(&mut well, "drop"));
    assert!(events.is_empty());
    assert_eq!((well.score() - before, clears(&quad)[0].1), (800, 4));
    play(&mut well, "cw far_right sonic");
    let (before, perfect) = (well.score(), clears(&play(&mut well, "drop"))[0]);
    assert!(perfect.0.perfect && perfect.0.back_to_back && perfect.0.combo == 1);
    assert_eq!((well.score() - before, perfect.1), (4450, 10));
}

#[test]
fn spins_are_full_or_mini_and_end_with_a_shift_or_a_fall() {
    let first = |rows: &str, steps: &str| clears(&play(&mut well("T", rows), steps))[0];
    let (double, sent) = first("GGGG...... GGG...GGGG GGGG.GGGGG", "cw sonic cw drop");
    assert_eq!((double.spin, double.lines, double.points(), sent), (Spin::Full, 2, 1200, 4));
    let (mini, sent) = first(".GGGGGGGGG", "far_left sonic cw drop");
    assert_eq!((mini.spin, mini.lines, mini.points(), sent), (Spin::Mini, 1, 200, 0));
    assert_eq!(first(".GGGGGGGGG", "cw far_left drop").0.spin, Spin::None);
    let (triple, sent) = first("GG........ G......... G.GGGGGGGG G..GGGGGGG G.GGGGGGGG", "sonic far_left cw drop");
    assert_eq!((triple.spin, triple.lines, triple.points(), sent), (Spin::Full, 3, 1600, 6));
}

#[test]
fn a_piece_falls_a_row_a_second_and_locks_half_a_second_after_landing() {
    let mut well = well("OT", "");
    assert_eq!(well.falling().unwrap().place.y, 19);
    play(&mut well, "59");
    assert_eq!(well.falling().unwrap().place.y, 19);
    play(&mut well, "1");
    assert_eq!(well.falling().unwrap().place.y, 18);
    assert!(play(&mut well, "sonic 29 left 29").is_empty());
    assert!(matches!(play(&mut well, "1")[..], [WellEvent::Lock(_), WellEvent::Spawn(Piece::T)]));
}

#[test]
fn turning_again_and_again_against_a_wall_does_not_keep_a_piece_in_play() {
    for piece in Piece::ALL {
        let mut well = well(&piece.to_string(), "");
        let ticks = (0..2000).find(|_| play(&mut well, "left cw 1").iter().any(|it| matches!(it, WellEvent::Lock(_))));
        assert!(ticks.is_some_and(|ticks| ticks < 1400), "{piece}: {ticks:?}");
    }
}

#[test]
fn the_hold_works_once_for_each_piece() {
    let mut well = well("TSZL", "");
    assert_eq!(play(&mut well, "left hold hold"), [WellEvent::Spawn(Piece::S)]);
    play(&mut well, "drop hold");
    assert_eq!(
        (well.falling().unwrap().place.piece, well.falling().unwrap().place.x, well.held()),
        (Piece::T, 4, Some(Piece::Z))
    );
    let mut without = Well::new(Physics::new(1).with_hold(false), &Start::default()).unwrap();
    assert!(play(&mut without, "hold").is_empty());
}

#[test]
fn garbage_is_cancelled_by_a_clear_and_rises_after_a_piece_that_clears_nothing() {
    let mut well = well("IO", "GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. G.........");
    well.receive(3, 0);
    well.receive(3, 7);
    assert_eq!(clears(&play(&mut well, "cw far_right drop"))[0].1, 0);
    assert_eq!(well.incoming(), 4);
    assert!(play(&mut well, "drop").contains(&WellEvent::Garbage(4)));
    assert!(well.field().to_string().ends_with(".GGGGGGGGG\nGGGGGGG.GG\nGGGGGGG.GG\nGGGGGGG.GG\n"));
}

#[test]
fn each_way_to_top_out_is_told_apart() {
    let ending = |rows: usize, row: &str, steps: &str, garbage: u8| {
        let mut well = well("OOO", &vec![row; rows].join(" "));
        well.receive(garbage, 0);
        play(&mut well, steps);
        well.top_out()
    };
    assert_eq!(ending(19, ".GGGGGGGGG", "far_right drop", 0), None);
    assert_eq!(ending(19, ".GGGGGGGGG", "drop", 0), Some(TopOut::BlockOut));
    assert_eq!(ending(20, ".GGGGGGGGG", "far_right drop", 0), Some(TopOut::LockOut));
    assert_eq!(ending(39, "G.........", "drop", 2), Some(TopOut::GarbageOut));
}

#[test]
fn a_snapshot_tells_five_kinds_of_cell_apart() {
    let mut well = well("OO", "G.........");
    play(&mut well, "far_right drop");
    let cells = well.snapshot(true);
    let o = Piece::O;
    assert_eq!(
        [cells[0][0], cells[0][1], cells[0][4], cells[0][9], cells[19][4]],
        [Cell::Garbage, Cell::Empty, Cell::Ghost(o), Cell::Landed(o), Cell::Falling(o)]
    );
    assert_eq!(well.snapshot(false)[0][4], Cell::Empty);
}

#[test]
fn a_half_turn_is_two_quarters_in_the_open_and_rises_from_the_floor() {
    for piece in Piece::ALL.map(|piece| piece.to_string()) {
        let [mut half, mut quarters] = [(); 2].map(|()| well(&piece, ""));
        play(&mut half, "down down");
        half.step(Step::About, &mut |_| {});
        play(&mut quarters, "down down cw cw");
        assert_eq!(half.falling(), quarters.falling());
    }
    let mut landed = well("T", "");
    play(&mut landed, "sonic");
    landed.step("180".parse().unwrap(), &mut |_| {});
    assert_eq!(landed.falling().unwrap().to_string(), "T south 4 1");
}
